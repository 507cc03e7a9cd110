/* eslint-disable @typescript-eslint/no-require-imports -- the editor loads extensions as CommonJS */
const { connect } = require("node:net");
const { createInterface } = require("node:readline");
const { runInThisContext } = require("node:vm");
const vscode = require("vscode");

/** Runs the functions that the suite sends, one JSON line each, and sends back their results. Ends when the suite hangs up. */
exports.activate = () => {
  const socket = connect(process.env.RULELENS_DRIVER_SOCKET);
  socket.on("end", () => process.kill(process.pid, "SIGKILL"));
  createInterface({ input: socket }).on("line", async (line) => {
    const { id, source, parameters } = JSON.parse(line);
    const reply = (outcome) => socket.write(`${JSON.stringify({ id, ...outcome })}\n`);
    try {
      reply({ result: await runInThisContext(`(${source})`)(vscode, ...parameters) });
    } catch (error) {
      reply({ error: String(error?.stack ?? error) });
    }
  });
};
