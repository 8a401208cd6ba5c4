// Marks each table or formula that is wider than its box, so that the page can say that it scrolls.

document.addEventListener("DOMContentLoaded", () => {
  const watcher = new ResizeObserver((changes) => requestAnimationFrame(() => {
    for (const { target } of changes) {
      target.classList.toggle("too-wide", target.scrollWidth > target.clientWidth + 2);
    }
  }));
  const boxes = "article :is(div.math, .text_html, .pst-scrollable-table-container)";
  document.querySelectorAll(boxes).forEach((box) => watcher.observe(box));
});
