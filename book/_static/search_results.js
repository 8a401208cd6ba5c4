// Search: readable snippets, and a result that opens at the word that was sought.

document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const part = (anchor && page.getElementById(anchor.slice(1))) || page.querySelector("article");
    part.querySelectorAll(".headerlink, script, style, .answer, .sliders").forEach((e) => e.remove());
    for (const formula of part.querySelectorAll(".math")) {
      const tex = formula.textContent.trim().slice(2, -2);
      formula.replaceWith(/[\\{^_]/.test(tex) ? "[formula]" : tex);
    }
    // Code and folded answers come last, so that they are quoted only if the text lacks the word.
    part.append(...part.querySelectorAll(".cell, details"));
    return part.textContent;
  };
});

window.addEventListener("load", async () => {
  await new Promise((resume) => setTimeout(resume, 50)); // Sphinx marks the words on a timer
  const marks = [...document.querySelectorAll("article .highlighted")];
  const mark = marks.find((one) => !one.closest(".cell, details")) ?? marks[0];
  if (!mark && !location.hash) return;
  let hasMoved = false;
  for (const event of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    window.addEventListener(event, () => { hasMoved = true; }, { once: true, passive: true });
  }
  await window.MathJax?.startup?.promise; // typeset formulas move all that is below them
  if (hasMoved) return;
  if (location.hash) {
    document.getElementById(location.hash.slice(1))?.scrollIntoView({ behavior: "instant" });
    return;
  }
  for (let fold = mark; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  mark.scrollIntoView({ block: "center", behavior: "instant" });
});
