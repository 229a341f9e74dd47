// A link between a page and the server, which goes wrong as a school's Wi-Fi does.

import { once } from "node:events";
import net from "node:net";

/** A link to `server` that holds everything up by `lag` milliseconds each way. */
export async function network(test, server, lag = 0) {
  const stalled = new Set();
  let flows = [];

  /** Carries what comes from `from`, in order, once it has lagged and its `direction` is free. */
  function carry(from, to, direction) {
    const held = [];
    const flush = () => {
      while (held.length && !stalled.has(direction) && flows.includes(flow)) held.shift()();
    };
    const flow = { flush, drop: () => from.destroy() };
    const later = (deliver) =>
      setTimeout(() => {
        held.push(deliver);
        flush();
        if (held.length) relay.emit("held");
      }, lag);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end())).on("error", () => {});
    test.after(flow.drop);
    flows.push(flow);
  }

  const relay = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port: server.web, host: "127.0.0.1", noDelay: true });
    carry(near, far, "up");
    carry(far, near, "down");
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  test.after(() => relay.close());
  return {
    url: `http://class.test:${relay.address().port}/`,
    /** Goes silent in these directions. */
    stall: (directions = ["up", "down"]) => directions.forEach((direction) => stalled.add(direction)),
    /** Delivers all that was held up. */
    release: () => (stalled.clear(), flows.forEach(({ flush }) => flush())),
    /** Resets every connection, with all that was held up. New ones work. */
    drop: () => (flows.splice(0).forEach(({ drop }) => drop()), stalled.clear()),
    /** Leaves every connection open and silent for good. New ones work. */
    forget: () => ((flows = []), stalled.clear()),
    nextConnection: () => once(relay, "connection"),
    nextHeld: () => once(relay, "held"),
  };
}
