import { ThemeIcon, window, workspace, type QuickPickItem } from "vscode";
import type { PhraseMatch, Place } from "../../../server/src/protocol";
import { nameOf } from "../navigation";
import type { Server } from "../server";
import { withoutBackticks, withoutIcons } from "../wording";
import type { Focus } from "./focus";

type MatchItem = QuickPickItem & { readonly place?: Place };

const UNREAD: MatchItem = {
  iconPath: new ThemeIcon("shield"),
  label: "Some files were not read, because this window is in Restricted Mode",
  detail: "Trust the workspace to search the files outside it too, such as your own in ~/.claude.",
  alwaysShow: true,
};

/** Says, while the user types, whether a phrase reaches the agent. Gives the occurrence that is chosen. */
export function findInContext(server: Server, focus: Focus): Promise<Place | undefined> {
  const { params, file, reader } = focus;
  const subject = file ? `for ${nameOf(file)}` : "at launch";
  const picker = window.createQuickPick<MatchItem>();

  async function search(phrase: string): Promise<void> {
    const isBlank = phrase.trim() === "";
    picker.busy = !isBlank;
    const matches = isBlank
      ? []
      : await server.request("rulelens/findInContext", { ...params, phrase, orNearest: true });
    if (picker.value !== phrase) return;
    picker.busy = false;
    picker.title = isBlank ? `Find in the context ${subject}` : statusOf(matches, reader, subject);
    picker.items = [
      ...matches.map((match) => itemOf(match, reader)),
      ...(isBlank || workspace.isTrusted ? [] : [UNREAD]),
    ];
  }
  const searchFor = (phrase: string) => void search(phrase).catch((error: unknown) => server.log(error));

  return new Promise((resolve) => {
    picker.placeholder = "A phrase from a rule";
    picker.value = selectedPhrase();
    picker.onDidChangeValue(searchFor);
    picker.onDidAccept(() => {
      const [chosen] = picker.selectedItems;
      if (!chosen?.place) return;
      resolve(chosen.place);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    searchFor(picker.value);
  });
}

function selectedPhrase(): string {
  const editor = window.activeTextEditor;
  return editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
}

function statusOf(matches: readonly PhraseMatch[], reader: string, subject: string): string {
  if (matches.length === 0) return "No memory file, skill or subagent has this phrase";
  if (matches.every(({ isNear }) => isNear)) return "No exact match. These statements are the nearest";
  if (matches.some(({ isNear }) => isNear)) return `These words do not reach ${reader} ${subject}, but similar ones do`;
  return `${matches.some(({ reaches }) => reaches) ? "Reaches" : "Does not reach"} ${reader} ${subject}`;
}

function itemOf({ place, label, excerpt, reaches, isNear, detail }: PhraseMatch, reader: string): MatchItem {
  const line = place.range ? `${label}:${place.range.start.line + 1}` : label;
  const verdict = isNear ? `${reaches ? "Reaches" : "Does not reach"} ${reader}. ` : "";
  return {
    place,
    iconPath: new ThemeIcon(reaches ? "check" : "circle-slash"),
    label: withoutIcons(isNear ? `Similar: ${excerpt}` : excerpt),
    // Beside the label, a long excerpt would push the place out of sight.
    detail: withoutIcons(`${line} · ${verdict}${withoutBackticks(detail)}`),
    // The server has done the matching, across line breaks and markup.
    alwaysShow: true,
  };
}
