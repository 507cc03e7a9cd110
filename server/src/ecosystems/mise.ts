import { setOf } from "../base/collections";
import { dataAt, dataReader, entriesAt, stringsOf } from "./data";
import type { Ecosystem } from "./ecosystem";

export const mise: Ecosystem = {
  taskFiles: {
    "mise task": dataReader(/^\.?mise(?:\.\w+)?\.toml$/, "toml", (data) => ({
      tasks: data.task_config
        ? ["*"]
        : entriesAt(data, "tasks").flatMap(([name, body]) => [name, ...stringsOf(dataAt(body, "alias"))]),
    })),
  },
  runners: {
    mise: {
      kind: "mise task",
      verbs: setOf("run r"),
      folderOptions: setOf("-C --cd"),
      valueOptions: setOf("-E --env -j --jobs -t --tool -s --shell -o --output"),
      excusingOptions: setOf(""),
    },
  },
};

/** Each script in one of these is a task too. */
export const TASK_FOLDER = /(?:^|\/)\.?mise[-/]tasks\//;
