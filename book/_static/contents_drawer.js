// On a phone the theme leaves the list of contents open, over the place that the reader chose.

document.addEventListener("click", ({ target }) => {
  target.closest("dialog a[href^='#']")?.closest("dialog").close();
});
