// Notes what Hands-free shows and enters, and how far the film has played by then.

const FRAMES_A_SECOND = 30;
window.moments = [];
// A busy Chromium plays a film slowly, so its frames are counted instead of the clock's seconds.
window.filmSeconds = () => {
  const track = document.querySelector(".watching video")?.srcObject?.getVideoTracks()[0];
  return (track?.stats.totalFrames ?? 0) / FRAMES_A_SECOND;
};

const latest = {};
function note(subject, state, kind, cards) {
  if (latest[subject] !== state && kind) moments.push({ kind, cards, seconds: filmSeconds() });
  latest[subject] = state;
}

new MutationObserver(() => {
  const { top, discarded } = document.getElementById("hands-free")?.dataset ?? {};
  const { entry, kind } = document.getElementById("board")?.dataset ?? {};
  if (discarded) note("entry", entry, kind === "miss" ? "miss" : "discard", discarded.split(" "));
  if (top) note("deal", true, "deal", [top]);
  const sum = document.querySelector('.watching[data-state="right"] [data-yes]')?.dataset.act;
  note("verdict", sum, sum && "verdict", sum && JSON.parse(sum).cards);
}).observe(document, { subtree: true, attributes: true });
