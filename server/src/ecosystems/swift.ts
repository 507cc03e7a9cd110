import type { Ecosystem } from "./ecosystem";

export const swift: Ecosystem = {
  languages: { swift: { names: "swift, swiftui", extensions: ".swift" } },
  manifests: "Package.swift",
  programs: "swift xcodebuild pod",
  packageFiles: [
    {
      name: /^project\.pbxproj$/,
      read: (text) => ({ version: /MARKETING_VERSION = "?([\d.]+)/.exec(text)?.[1], dependencies: [] }),
    },
  ],
};
