// Node's own test runner, since Vitest needs binaries that npm installed for another system.
import "./cli.mjs";
import "./hooks.mjs";
import "./server.mjs";
