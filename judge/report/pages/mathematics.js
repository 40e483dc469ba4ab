{
  /** @typedef {{left: string, right: string, display: boolean}} Delimiter */
  /** @type {(element: Element, options: {delimiters: Delimiter[], ignoredTags: string[], throwOnError: boolean, strict: boolean, macros: Record<string, string>}) => void} */
  const typeset = Reflect.get(window, "renderMathInElement");
  /** @type {(left: string, display: boolean, right?: string) => Delimiter} */
  const between = (left, display, right = left) => ({left, right, display});

  const typesetAll = () => document.querySelectorAll(".statement").forEach(typesetOne);
  /** @param {Element} statement */
  const typesetOne = (statement) => {
    const shared = {throwOnError: false, strict: false, macros: {"\\mbox": "\\text", "\\emph": "\\textit"}};
    // Polygon's and Code Jam's marks are too odd to be anything else, so they count inside <code> too.
    const odd = [between("$$$$$$", true), between("$$$$", true), between("$$$", false)];
    const usual = [between("\\(", false, "\\)"), between("\\[", true, "\\]"), between("$$", true)];
    typeset(statement, {...shared, delimiters: odd, ignoredTags: ["pre"]});
    typeset(statement, {...shared, delimiters: usual, ignoredTags: ["pre", "code"]});
  };
  typesetAll();
  addEventListener("statementchange", typesetAll);
}
