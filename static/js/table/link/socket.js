// A WebSocket that reconnects by itself. After a phone has been locked, a socket can look open and
// be dead. So only a message proves it alive, and when the table is quiet a ping asks for one.

const PING_AFTER = 5000;
const ANSWER_WITHIN = 3000;
const FIRST_RETRY = 200;
const LONGEST_RETRY = 5000;
const REPLY_WITHIN = 1500;
const TABLE_GONE = 4404;

// Calls `on.waiting` whenever the server owes an answer, and `on.answered` when it gives one.
export function createSocket(url, on) {
  let socket;
  let timer;
  let failures = 0;
  let isProven = false;
  let asked; // the action that awaits its reply

  function later(task, delay) {
    clearTimeout(timer);
    timer = setTimeout(task, delay);
  }

  function drop() {
    isProven = false;
    asked?.resolve(null);
    if (!socket) return;
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
    socket = null;
  }

  function open() {
    drop();
    on.waiting();
    later(retry, failures ? 2 * ANSWER_WITHIN : ANSWER_WITHIN);
    socket = new WebSocket(url);
    socket.onopen = ping;
    socket.onmessage = ({ data }) => receive(data);
    socket.onclose = ({ code }) => (code === TABLE_GONE ? on.gone() : retry());
  }

  // A socket starts closing some time before it says so.
  const isOpen = () => socket.readyState === WebSocket.OPEN;

  function ping() {
    if (isOpen()) socket.send("ping");
    on.waiting();
    later(retry, ANSWER_WITHIN);
  }

  function receive(message) {
    later(ping, PING_AFTER);
    on.answered();
    if (!message.startsWith("{")) return on.snapshot(message);
    const told = JSON.parse(message);
    if (told.status) return told.id === asked?.id && asked.resolve(told);
    failures = 0;
    isProven = true;
    on.news(told);
  }

  // The reply to an action, or null if it has to go by POST.
  function ask(action) {
    if (!(isProven && isOpen() && navigator.onLine)) return null;
    socket.send(JSON.stringify({ action }));
    later(retry, REPLY_WITHIN);
    return new Promise((resolve) => {
      asked = { id: action.id, resolve };
      setTimeout(resolve, REPLY_WITHIN, null);
    });
  }

  function retry() {
    drop();
    on.waiting();
    const delay = Math.min(FIRST_RETRY * 2 ** failures, LONGEST_RETRY);
    failures += 1;
    // The jitter keeps a classroom's phones from all returning in the same instant.
    later(open, delay * (0.5 + Math.random() / 2));
  }

  function reopen() {
    failures = 0;
    open();
  }

  return { ask, reopen };
}
