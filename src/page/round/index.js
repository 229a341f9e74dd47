// What every round is drawn and played with.
// The server sends these as one module, in this order, so no two may have a name in common.

export * from "./balloons.js";
export * from "./icons.js";
export * from "./board.js";
export * from "./keys.js";
export * from "./announce.js";
export * from "./guessing.js";
export * from "./spelling.js";
export * from "./table.js";
export * from "./typing.js";
export * from "./voice.js";
