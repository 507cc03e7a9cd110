import { dependenciesMatching } from "./data";
import type { Ecosystem } from "./ecosystem";

export const dotnet: Ecosystem = {
  languages: { csharp: { names: "c#, csharp", extensions: ".cs" } },
  programs: "dotnet",
  packageFiles: [
    {
      name: /\.[cf]sproj$|^Directory\.(?:Packages|Build)\.props$/,
      read: (text) => ({
        version: /<Version>([^<]+)</.exec(text)?.[1],
        dependencies: dependenciesMatching(
          /<Package(?:Reference|Version) +Include="([^"]+)"(?: +Version="([^"]+)")?/g,
          text,
        ),
      }),
    },
  ],
};
