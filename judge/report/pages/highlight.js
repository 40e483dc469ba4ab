// @ts-check
// Colours each listing of source code with CodeMirror, whenever one comes onto the page.
"use strict";

/** @type {(name: string) => string} CodeMirror's name for the language of a file. */
const modeOfFile = (name) => {
  /** @type {Record<string, string>} */
  const modes = {
    "c": "text/x-csrc", "cpp cc cxx c++ h hpp": "text/x-c++src", "java": "text/x-java", "cs": "text/x-csharp", "kt": "text/x-kotlin",
    "py py3": "python", "js cjs mjs": "javascript", "go": "go", "rs": "rust", "rb": "ruby", "hs": "haskell", "ml": "text/x-ocaml",
    "pas dpr lpr": "pascal",
  };
  const extension = name.split(".").pop() ?? "";
  return Object.entries(modes).find(([extensions]) => extensions.split(" ").includes(extension))?.[1] ?? "null";
};

{
  /** @type {{runMode?: (text: string, mode: string, onToken: (text: string, style?: string | null) => void, options: object) => void}} */
  const codeMirror = Reflect.get(window, "CodeMirror");

  /** @param {Element} listing */
  const colour = (listing) => {
    const mode = modeOfFile(listing.getAttribute("data-source") ?? "");
    listing.removeAttribute("data-source");
    const lines = Array.from(listing.querySelectorAll(".line"));
    const text = lines.map((line) => line.textContent).join("\n");
    /** @type {(Node | string)[][]} */
    const pieces = [[]];
    codeMirror.runMode?.(text, mode, (token, style) => {
      if (token === "\n") return void pieces.push([]);
      const span = Object.assign(document.createElement("span"), {className: `cm-${style}`, textContent: token});
      pieces[pieces.length - 1].push(style ? span : token);
    }, {});
    if (pieces.length === lines.length) lines.forEach((line, index) => line.replaceChildren(...pieces[index]));
  };

  const colourAll = () => document.querySelectorAll("[data-source]").forEach(colour);
  new MutationObserver(colourAll).observe(document.body, {childList: true, subtree: true});
  colourAll();
}
