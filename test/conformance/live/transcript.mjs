/** Finds the memory files in the messages that Claude Code sent. */
import { recordOf, unfill } from "../cases.mjs";

export const MANAGED_FOLDER = "/etc/claude-code";

const REMINDER = /<system-reminder>\n([^]*?)\n<\/system-reminder>/g;
/** Nested AGENTS.md files come after this, with or without a reminder around them. */
const HOOK_CONTEXT = "tool.call hook additional context: ";
const LAUNCH_HEADING = /^Contents of (.+?) \(((?:user's|project ins|organization|managed)[^()\n]*)\):\n\n/gm;
const ON_DEMAND_HEADING = /^Contents of (.+?):\n\n/gm;
const CUT_NOTICE = /\n\n(?:WARNING: MEMORY\.md is |> Only the start of this file)[^\n]*$/;
const SCOPES = [
  [/managed|organization/i, "managed"],
  [/auto-memory/, "auto-memory"],
  [/private global/, "user"],
  [/private project/, "local"],
  [/project instructions/, "project"],
];

export function readTranscript(messages, root) {
  const turns = [[]];
  const passages = [];
  for (const message of messages) {
    if (message.role === "assistant") {
      turns.push([]);
      continue;
    }
    for (const sent of textsOf(message).flatMap(passagesIn)) {
      const passage = sent.replaceAll(MANAGED_FOLDER, `${root}/managed`);
      const files = filesIn(passage, turns.length === 1 ? LAUNCH_HEADING : ON_DEMAND_HEADING);
      for (const file of files) turns.at(-1).push(recordOf(file, root));
      if (files.length > 0) passages.push(`${passage.trim()}\n`);
    }
  }
  return { launch: turns[0], afterEach: turns.slice(1), prompt: unfill(passages.join("\n"), root) };
}

/** The paths of the on-demand files in a conversation that has just been compacted. */
export function sentAgain(messages, root) {
  return messages
    .flatMap(textsOf)
    .flatMap(passagesIn)
    .filter((passage) => passage.search(LAUNCH_HEADING) < 0)
    .flatMap((passage) => filesIn(passage.replaceAll(MANAGED_FOLDER, `${root}/managed`), ON_DEMAND_HEADING))
    .map((file) => recordOf(file, root).path)
    .sort();
}

function textsOf({ content }) {
  if (typeof content === "string") return [content];
  return content.map((block) => block.text ?? block.content).filter((text) => typeof text === "string");
}

function passagesIn(text) {
  const reminders = [...text.matchAll(REMINDER)].map(([, inside]) => inside.replace(HOOK_CONTEXT, ""));
  return [...reminders, ...text.replace(REMINDER, "").split(HOOK_CONTEXT).slice(1)];
}

function filesIn(passage, headingPattern) {
  const headings = [...passage.matchAll(headingPattern)];
  return headings.map(({ 0: heading, 1: path, 2: description, index }, position) => {
    const scope = description && (SCOPES.find(([pattern]) => pattern.test(description))?.[1] ?? description);
    const body = passage.slice(index + heading.length, headings[position + 1]?.index);
    const text = (scope === "auto-memory" ? unquoted(body) : body).trim();
    return { path, scope, text: text.replace(CUT_NOTICE, "").trim(), truncated: CUT_NOTICE.test(text) };
  });
}

const unquoted = (body) => body.replace(/^Each line's leading.*\n\n/, "").replace(/^> ?/gm, "");
