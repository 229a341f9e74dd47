// What every screen stands on.
// The server sends these as one module, in this order, so no two may have a name in common.

export * from "./storage.js";
export * from "./state.js";
export * from "./language.js";
export * from "./dom.js";
export * from "./presses.js";
export * from "./socket.js";
export * from "./places.js";
export * from "./messages.js";
export * from "./session.js";
