import { dataAt, stringsOf } from "../../../ecosystems/data";
import { allOff, banning, dataIn, firstFileIn, globTest, type Linter } from "./linter";

const FILES = ["analysis_options.yaml"];
/** These turn on all the lints below. */
const PRESETS = /^package:(?:flutter_lints|very_good_analysis)\//;

export const dart: Linter = {
  name: "Dart",
  files: /\.dart$/,
  lints: [banning("avoid_print", "print")],
  configFiles: FILES,
  layersIn(project, folder) {
    const config = dataIn(project, firstFileIn(project, folder, FILES), "yaml");
    if (config === undefined) return undefined;
    const rules = dataAt(config, "linter.rules");
    const isInPreset = stringsOf(dataAt(config, "include")).some((name) => PRESETS.test(name));
    const isOn = (lint: string) =>
      (dataAt(rules, lint) ?? (isInPreset || stringsOf(rules).includes(lint))) === true &&
      dataAt(config, `analyzer.errors.${lint}`) !== "ignore";
    return [
      // `flutter analyze` fails on a lint of any severity.
      { settingOf: (lint) => (isOn(lint) ? { level: "error" } : undefined) },
      allOff(globTest(folder, stringsOf(dataAt(config, "analyzer.exclude")))),
    ];
  },
};
