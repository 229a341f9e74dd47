// The one owner of the WebSocket: its lines and replies, its heartbeat, and getting it back.

const QUIET_BEFORE_PING = 5000;
const PATIENCE = 7000;
/** These are not tried again: most are sent in runs whose order matters, and the last three would hold up play. */
const TRIED_ONCE = /^\/(add|clear|list|remove|replace|set|kick|erase|newtoken)/;

/** The error for a line whose reply will never come. */
export class Offline extends Error {}

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ resolve: (reply: Message) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {Promise<unknown>} */
  #ready = Promise.resolve();
  #lastSign = 0;
  #failures = 0;
  #hasOpened = false;
  #retry = 0;
  #listener;

  /**
   * `greeted` runs on each new connection, ahead of any other line.
   * @param {{ heard: (message: Message) => void, greeted: (greeting: Message, send: Socket["ask"]) => Promise<void>, linked: (link: "open" | "retrying" | "blocked") => void }} listener
   */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#checkPulse(QUIET_BEFORE_PING), 1000);
    // A phone that has slept may have a socket that only looks open.
    const wake = () => (this.#retry ? this.connect() : this.#checkPulse(0));
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, wake);
    document.addEventListener("visibilitychange", wake);
  }

  /** Connects, unless it is connected. */
  connect() {
    if (this.#socket) return;
    this.close();
    const socket = (this.#socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws")));
    socket.onclose = () => this.#lose();
    let isGreeting = true;
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      this.#lastSign = performance.now();
      this.#hasOpened = true;
      if (message.type === "reply") this.#waiting.shift()?.resolve(message);
      if (!isGreeting || message.event === "goodbye") this.#listener.heard(message);
      isGreeting = false;
    };
    this.#ready = this.#reply()
      .then((greeting) => this.#listener.greeted(greeting, (line) => this.#send(line)))
      .then(() => {
        this.#failures = 0;
        this.#listener.linked("open");
      });
    this.#ready.catch(() => this.#socket === socket && this.#lose());
  }

  /** Sends `line` once the connection is ready, and gives its reply. @param {string} line */
  async ask(line) {
    this.connect();
    await this.#ready;
    const [socket, reply] = [this.#socket, await this.#send(line)];
    if (reply.code !== "unreachable" || TRIED_ONCE.test(line)) return reply;
    const later = this.#ready.then(() => this.#insist(line, socket));
    // Other lines wait behind it.
    this.#ready = later;
    return later;
  }

  /** Sends `line` on `socket` until the server can carry it out. @param {string} line @param {WebSocket | null} socket */
  async #insist(line, socket) {
    this.#listener.linked("retrying");
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 1000 + Math.random() * 2000));
      if (socket !== this.#socket) throw new Offline();
      const reply = await this.#send(line);
      if (reply.code === "unreachable") continue;
      this.#listener.linked("open");
      return reply;
    }
  }

  /** Closes, and stays closed until there is a line to send. @param {string} [lastLine] */
  close(lastLine) {
    clearTimeout(this.#retry);
    this.#retry = 0;
    if (this.#socket) {
      if (lastLine && this.#socket.readyState === WebSocket.OPEN) this.#socket.send(lastLine);
      this.#socket.onclose = this.#socket.onmessage = null;
      // A browser opens one WebSocket at a time, so an attempt that hangs would hold up the next.
      this.#socket.close();
    }
    this.#socket = null;
    this.#waiting.splice(0).forEach(({ reject }) => reject(new Offline()));
  }

  /** Sends `line` now, and gives its reply. @param {string} line */
  #send(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.reject(new Offline());
    this.#socket.send(line);
    return this.#reply();
  }

  /** The next reply that is not yet waited for. @returns {Promise<Message>} */
  #reply() {
    if (!this.#waiting.length) this.#lastSign = performance.now();
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Gives up on a reply that is overdue, or pings after `quiet`. @param {number} quiet */
  #checkPulse(quiet) {
    const silence = performance.now() - this.#lastSign;
    if (!this.#waiting.length) {
      if (silence >= quiet) this.#send("/ping").catch(() => {});
    } else if (silence > PATIENCE) this.#lose();
  }

  /** Tries again, less and less often, and not at the same moment as the rest of the class. */
  #lose() {
    this.close();
    this.#failures += 1;
    this.#retry = setTimeout(
      () => this.connect(),
      Math.min(250 * 2 ** this.#failures, 5000) * (0.5 + Math.random() / 2),
    );
    this.#listener.linked(this.#hasOpened || this.#failures < 2 ? "retrying" : "blocked");
  }
}
