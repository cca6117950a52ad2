// One socket that keeps itself alive. A locked phone leaves a socket that looks open and isn't,
// so only a message counts as proof, and when the table is quiet a ping asks for one.

const PING_AFTER = 5000;
const ANSWER_WITHIN = 3000;
const LONGEST_WAIT = 5000;
const TABLE_GONE = 4404;

export function connect(url, on) {
  let socket;
  let timer;
  let failures = 0;
  let lastTick = Date.now();

  function later(task, delay) {
    clearTimeout(timer);
    timer = setTimeout(task, delay);
  }

  function drop() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function open() {
    drop();
    socket = new WebSocket(url);
    socket.onopen = ping;
    socket.onclose = ({ code }) => (code === TABLE_GONE ? on.gone() : lost());
    socket.onmessage = ({ data }) => {
      later(ping, PING_AFTER);
      if (!data.startsWith("{")) return on.snapshot(data);
      failures = 0;
      on.alive(JSON.parse(data));
    };
    later(lost, ANSWER_WITHIN * (failures ? 2 : 1));
  }

  function ping() {
    socket.send("ping");
    later(lost, ANSWER_WITHIN);
  }

  function lost() {
    drop();
    on.lost(failures);
    // The jitter keeps a classroom's phones from all returning in the same instant.
    later(open, Math.min(200 * 2 ** failures++, LONGEST_WAIT) * (0.5 + Math.random() / 2));
  }

  function wake() {
    if (document.hidden) return;
    failures = 0;
    on.doubt();
    open();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && wake());
  // A laptop that slept sends no event, but its clock has jumped.
  setInterval(() => {
    if (Date.now() - lastTick > 5000) wake();
    lastTick = Date.now();
  }, 500);
  open();
}
