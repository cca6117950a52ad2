// Taps wait here, in order, until the server has answered them. Each has an id, so sending one
// again is safe, and they are stored, so a reload loses none.
//
// A tap may depend on those before it. So when one is refused, those behind it are held until a
// player chooses Send or Drop. New taps are still sent meanwhile.
//
// Taps that wait together have ids that begin with the same queue name. The server then doesn't
// refuse one as out of date merely because the others came first (see referee/web/table/taps.py).

import { keep, recall } from "../../shared/storage.js";
import { fetchWithin } from "./requests.js";

const GIVE_UP_AFTER = 4000;
const LONGEST_WAIT = 3000;

// crypto.randomUUID is missing on plain HTTP.
const randomName = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");

export function createOutbox(url, on) {
  const queue = recall(`outbox ${url}`, []);
  const held = recall(`held ${url}`, []);
  // Taps that had to wait. The player has moved on by now, so a refusal must name the tap.
  const delayed = new WeakSet([...queue, ...held]);
  let sending = false;
  let failures = 0;
  let timer;
  let stopped; // the tap that was last refused, and those that were waiting behind it
  let ask; // sends on the socket, where there is one

  function changed() {
    if (failures || queue.length > 1) for (const action of queue) delayed.add(action);
    keep(`outbox ${url}`, queue.length ? queue : null);
    keep(`held ${url}`, held.length ? held : null);
    on.changed({ waiting: queue.length, failing: failures > 0, held });
  }

  async function deliver(action) {
    const { status, show, html } = (await ask?.(action)) ?? {};
    return show ? { ok: status === 200, status, where: show, html } : post(action);
  }

  async function post(action) {
    const response = await fetchWithin(GIVE_UP_AFTER * (1 + Math.min(failures, 3)), url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "HX-Request": "true" },
      body: JSON.stringify(action),
    });
    const { ok, status, headers } = response;
    if (status > 500) throw new Error("unavailable");
    return { ok, status, where: headers.get("Referee-Show"), html: await response.text() };
  }

  async function flush() {
    if (sending || !queue.length) return;
    sending = true;
    clearTimeout(timer);
    const [action] = queue;
    const answer = await deliver(action).catch(() => null);
    if (answer) {
      const wasDelayed = delayed.has(action);
      if (!answer.ok) {
        stopped = { at: action, behind: queue.splice(1) };
        held.unshift(...stopped.behind);
      }
      // The server asked a question about this tap. Hold it too, in case that is closed unanswered.
      if (!answer.ok && wasDelayed && answer.where === "sheet") held.unshift(action);
      // It stays in the queue until its answer is on the screen.
      await on.answer(action, { ...answer, wasDelayed }).catch(reportError);
      queue.shift();
      failures = 0;
    } else {
      timer = setTimeout(flush, Math.min(200 * 2 ** failures++, LONGEST_WAIT));
    }
    sending = false;
    changed();
    if (answer) flush();
  }

  // `resumes` is the refused tap that this one replaces. The taps held behind it are then sent too.
  function send(action, tap, { resumes, id } = {}) {
    const name = (queue[0] ?? held[0])?.tap.queue ?? randomName();
    id ??= `${name}-${randomName()}`;
    queue.push({ ...action, id, tap: { ...tap, queue: name } });
    if (resumes && resumes === stopped.at) {
      const released = [resumes, ...stopped.behind];
      queue.push(...stopped.behind.filter((each) => held.includes(each)));
      held.splice(0, held.length, ...held.filter((each) => !released.includes(each)));
    }
    flush();
    changed();
    return id;
  }

  function sendHeld() {
    queue.push(...held.splice(0));
    flush();
    changed();
  }

  function dropHeld() {
    held.length = 0;
    changed();
  }

  queueMicrotask(() => {
    changed();
    flush();
  });
  const tryFirst = (way) => (ask = way);
  const isBusy = () => queue.length > 0;
  return { send, sendHeld, dropHeld, flush, tryFirst, isBusy, waiting: () => [...queue] };
}
