// The page's line to its own interview. It outlasts any one WebSocket: each side counts what it has received, and
// sends again, on the next socket, whatever the other has not confirmed. See wire.py.

import { stored } from "./view.js";

const ENDINGS = { 4000: "over", 4001: "elsewhere", 4002: "invalid", 4003: "failed" };  // as in wire.py
const COMING_BACK = 4100;
const BEAT_MS = 1000, STALLED_MS = 3000, GIVE_UP_MS = 8000;
const MOST_UNCONFIRMED = 3000;  // a minute of sound

let socket, handlers, delay, session, isGreeted, isStalled = false;
let unconfirmed, confirmed, received;
let askedAt = null;  // when we began to wait for any word from the server

// Begins a new visit. The server ends the one before.
export function connect(given) {
  handlers = given ?? handlers;
  session = crypto.getRandomValues(new Uint32Array(4)).join("-");
  [unconfirmed, confirmed, received] = [[], 0, 0];
  open();
}

function open() {
  abandon();
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ session, received, pass: stored("pass"), checking: stored("edits") && 1 })) query.set(name, value);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/ws?${query}`);
  socket.binaryType = "arraybuffer";
  askedAt = Date.now();
  socket.onmessage = ({ data }) => {
    [delay, askedAt] = [0, null];
    const facts = typeof data === "string" ? JSON.parse(data) : null;
    if (facts?.type === "ack") return confirm(facts);
    received += 1;
    if (facts) handlers.message(facts);
    else handlers.sound(data);
  };
  socket.onclose = ({ code }) => {
    if (!ENDINGS[code]) return retry();
    abandon();
    setStalled(false);
    handlers.ended(ENDINGS[code]);
  };
}

function abandon() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close(COMING_BACK);
  }
  [socket, isGreeted, askedAt] = [null, false, null];
}

function confirm({ number, is_new }) {
  if (is_new && (confirmed || received)) {  // the server has restarted, or waited long enough
    const lostSound = unconfirmed.some((each) => typeof each !== "string");
    [unconfirmed, confirmed, received] = [[], 0, 0];
    handlers.restarted(lostSound);
  }
  unconfirmed.splice(0, number - confirmed);
  confirmed = number;
  if (!isGreeted) unconfirmed.forEach((each) => socket.send(each));
  isGreeted = true;
  setStalled(false);
}

function setStalled(now) {
  if (isStalled !== now) handlers.stalled(isStalled = now);
}

async function retry() {
  const own = session;
  abandon();
  setStalled(true);
  delay = Math.min(3000, (delay || 125) * 2);
  await new Promise((resolve) => setTimeout(resolve, delay));
  // A refused socket does not say why, but the page's own address does.
  const reply = await fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout?.(STALLED_MS) }).catch(() => null);
  if (own !== session) return;
  if (reply?.status !== 404) return open();
  setStalled(false);
  handlers.ended("invalid");
}

setInterval(() => {
  const waited = askedAt === null ? 0 : Date.now() - askedAt;
  if (waited > GIVE_UP_MS) retry();
  else if (waited > STALLED_MS) setStalled(true);
  else if (isGreeted && askedAt === null) {
    askedAt = Date.now();
    socket.send(JSON.stringify({ type: "ack", number: received }));
  }
}, BEAT_MS);

function post(message) {
  unconfirmed.push(message);
  if (isGreeted && socket.readyState === WebSocket.OPEN) socket.send(message);
}

export const send = (type, facts = {}) => post(JSON.stringify({ type, ...facts }));

export function sendSound(block) {
  if (unconfirmed.length < MOST_UNCONFIRMED) post(block);
  else handlers.tooSlow();
}
