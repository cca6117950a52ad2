// Detects an accidental double tap on a key that sends at once. The second touch lands on the same
// key, or on whichever key has taken its place. A tap elsewhere counts, however soon it follows.

const WITHIN = 150; // milliseconds
const NEAR = 20; // pixels

let sent;

export function noteSent(key, event) {
  sent = { card: key.dataset.card, event };
}

// Compares the events' own times, so the result is the same on a phone that handles them slowly.
export function isBounce(key, event) {
  if (!sent || event.timeStamp - sent.event.timeStamp >= WITHIN) return false;
  const distance = Math.hypot(event.pageX - sent.event.pageX, event.pageY - sent.event.pageY);
  const isByKeyboard = event.detail === 0;
  return key.dataset.card === sent.card || (!isByKeyboard && distance < NEAR);
}
