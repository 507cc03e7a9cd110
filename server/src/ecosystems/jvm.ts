import { dependenciesMatching } from "./data";
import type { Ecosystem } from "./ecosystem";

export const jvm: Ecosystem = {
  languages: { java: { names: "java", extensions: ".java" }, kotlin: { names: "kotlin", extensions: ".kt .kts" } },
  manifests: "pom.xml build.gradle build.gradle.kts",
  taskFiles: {
    "Maven profile": {
      name: /^pom\.xml$/,
      read: (text) => ({
        tasks: [...text.matchAll(/<profile>(?:(?!<id>)[^])*<id>\s*([^<\s]+)/g)].map(([, id = ""]) => id),
      }),
      isProjectWide: true,
      isOpen: true,
    },
  },
  packageFiles: [
    {
      name: /^pom\.xml$/,
      read: (text) => ({
        dependencies: dependenciesMatching(
          /<artifactId>([\w.-]+?)(?:-starter-parent)?<\/artifactId>\s*<version>([^<]+)/g,
          text,
        ),
      }),
    },
    {
      name: /^build\.gradle(?:\.kts)?$/,
      read: (text) => ({ dependencies: dependenciesMatching(/["'][\w.-]+:([\w.-]+):(\d[\d.]*)["']/g, text) }),
    },
  ],
  programs: "mvn gradle",
};
