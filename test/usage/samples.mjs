// Conversations recorded from Claude Code, with what the stand-in for its API saw. docs/testing.md says how.
import fs from "node:fs";
import path from "node:path";

const LONG_AGO = new Date("2020-01-01");

export function samplesIn(folder) {
  const index = JSON.parse(fs.readFileSync(path.join(folder, "index.json"), "utf8"));
  return (index.cases ?? index).map((sample) => ({ ...sample, folder }));
}

/** Lays a sample out under `top`, with its files older than its conversation. */
export function layOut({ files, transcripts, folder }, top) {
  const filled = (text) =>
    text
      .replaceAll("{ROOT-}", top.replace(/[^a-zA-Z0-9]/g, "-"))
      .replaceAll("{ROOT}", top)
      .replaceAll("/etc/claude-code", `${top}/managed`);
  const write = (name, text) => {
    const file = path.join(top, filled(name));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, filled(text));
    return file;
  };
  for (const [name, text] of Object.entries(files)) fs.utimesSync(write(name, text), LONG_AGO, LONG_AGO);
  for (const { file, savedAs } of transcripts) write(savedAs, fs.readFileSync(path.join(folder, file), "utf8"));
  return filled;
}
