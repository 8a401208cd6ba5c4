/** A new element with these properties and children. Text stays text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Calls `fill(place, data)` for each place that the build left for controls of this class. */
function fillPlaces(role, fill) {
  document.addEventListener("DOMContentLoaded", () => {
    for (const script of document.querySelectorAll(`div.${role} > script`)) {
      fill(script.parentElement, JSON.parse(script.textContent));
    }
  });
}
