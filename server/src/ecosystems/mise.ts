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
};

/** These define tasks too, and are not read. */
export const OTHER_MISE_FILE = /(?:^|\/)\.?mise(?:-tasks)?\//;
