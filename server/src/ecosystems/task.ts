import { dataAt, dataReader, entriesAt, stringsOf } from "./data";
import type { Ecosystem } from "./ecosystem";

export const task: Ecosystem = {
  taskFiles: {
    "Task task": dataReader(/^[Tt]askfile(?:\.dist)?\.ya?ml$/, "yaml", (data) => ({
      tasks: [
        ...entriesAt(data, "tasks").flatMap(([name, body]) => [name, ...stringsOf(dataAt(body, "aliases"))]),
        // An included file's tasks have its name before theirs, unless it is flattened.
        ...entriesAt(data, "includes").flatMap(([name, body]) =>
          dataAt(body, "flatten") ? "*" : [name, ...stringsOf(dataAt(body, "aliases"))].map((prefix) => `${prefix}*`),
        ),
      ],
    })),
  },
};
