import { EXIT, type Command } from "./command";

export const lspCommand: Command = {
  name: "lsp",
  operands: "",
  summary: "Run the language server, for any LSP editor",
  flags: {
    stdio: { help: "Use standard input and output, which is also the default" },
    clientProcessId: { takes: "PID", help: "Exit when this process ends" },
  },

  async run() {
    await import("../lsp/main");
    return EXIT.clean;
  },
};
