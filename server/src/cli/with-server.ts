/**
 * Takes the place of main.ts in the .vsix, which has no room for the shared code twice. Each half is evaluated only if
 * it is the one that runs.
 */
export function main(input?: string): void {
  // The editor's client adds this flag when it starts its server.
  if (process.argv[2] === "--node-ipc") void import("../lsp/main");
  else void import("./main").then((commands) => commands.main(input));
}
