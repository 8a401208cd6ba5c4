window.MathJax = {
  loader: { paths: { fonts: "[mathjax]" } }, // and not another host
  output: { displayOverflow: "linebreak" },
  tex: {
    // On a phone, formulas that stand side by side get a line each. MathJax would fill the first
    // line, and break the second formula at its equals sign.
    preFilters: [({ math }) => {
      if (math.display && window.innerWidth < 600 && !math.math.includes("{aligned}")) {
        math.math = math.math.replace(/,\s*\\q?quad\b/g, ",\\\\[0.6em]");
      }
    }],
  },
  options: {
    processHtmlClass: "math|output_area",
    // Screen readers get MathML. MathJax's own speech is slow on a phone, and stays in its menu.
    menuOptions: { settings: { enrich: false, speech: false, braille: false, assistiveMml: true } },
  },
};

// Long formulas are broken into lines for one width, so do it again when a phone is turned.
{
  let width = window.innerWidth, timer;
  window.addEventListener("resize", () => {
    if (window.innerWidth === width) return;
    width = window.innerWidth;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      await MathJax.startup.promise;
      const page = MathJax.startup.document;
      page.rerenderPromise(MathJax._.core.MathItem.STATE.METRICS - 1);
    }, 300);
  });
}
