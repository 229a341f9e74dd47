// What most tests need.

export * from "./checks.js";
export * from "./clients.js";
export * from "./devices.js";
export * from "./servers.js";
export * from "./steps.js";
export * from "./waiting.js";
