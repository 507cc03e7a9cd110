import type { Ecosystem } from "./ecosystem";

export const jvm: Ecosystem = {
  languages: { java: { names: "java", extensions: ".java" }, kotlin: { names: "kotlin", extensions: ".kt .kts" } },
  manifests: "pom.xml build.gradle build.gradle.kts",
  programs: "mvn gradle",
};
