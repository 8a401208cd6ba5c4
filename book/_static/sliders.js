// Controls for the slider figures. Each setting is a picture that authoring/book/frames.py drew.

fillPlaces("sliders", (place, figure) => {
  const image = place.previousElementSibling.querySelector("img");
  const panel = element("form", { autocomplete: "off" });
  const trouble = element("p", { className: "trouble", role: "alert" });
  let wanted, isLoading = false;

  // One request at a time, and then only the latest, so that a slow network builds no queue.
  async function show(frame) {
    wanted = frame;
    if (isLoading) return;
    isLoading = true;
    const next = element("img", { src: `frames/${figure.folder}/${frame}.webp` });
    const arrived = await next.decode().then(() => true, () => false);
    if (arrived) {
      image.src = next.src;
      image.alt = figure.alts[figure.altOfFrame[frame]];
      image.closest("a")?.setAttribute("href", next.src);
    }
    image.classList.toggle("stale", !arrived);
    trouble.textContent = arrived ? "" : "The picture did not load. Check your connection.";
    isLoading = false;
    if (wanted !== frame) show(wanted);
  }

  function open(view) {
    const positions = view.controls.map((control) => control.start);
    const draw = () => {
      const place = view.controls.reduce((sum, { stops }, i) => sum * stops.length + positions[i], 0);
      show(view.first + place);
    };
    const rows = view.controls.flatMap((control, i) => {
      const row = typeof control.stops[0] === "boolean" ? tickBox : slider;
      return control.stops.length > 1 ? [row(control, (k) => { positions[i] = k; draw(); })] : [];
    });
    const held = view.controls.filter(({ stops }) => stops.length === 1);
    const words = held.map(({ label, stops }) => `${label} = ${stops[0]}`.replaceAll(" ", "\u00a0"));
    if (held.length) rows.push(element("p", {}, `Held fixed: ${words.join("; ")}.`));
    panel.replaceChildren(...rows);
    return draw;
  }

  function tickBox({ label, start }, moved) {
    const box = element("input", { type: "checkbox", checked: start === 1 });
    box.oninput = () => moved(Number(box.checked));
    return element("label", { className: "tick" }, box, label);
  }

  function slider({ label, stops, start }, moved) {
    const range = element("input", { type: "range", max: stops.length - 1, ariaLabel: label });
    const reading = element("strong");
    const set = (position) => {
      range.value = position; // which keeps it between the ends
      reading.textContent = range.ariaValueText = stops[range.value];
    };
    const move = (steps) => {
      set(range.valueAsNumber + steps);
      moved(range.valueAsNumber);
    };
    // A finger cannot pick one stop of a hundred. The arrow keys do the same job as these.
    const nudge = (sign, word, steps) => element(
      "button",
      { type: "button", tabIndex: -1, ariaLabel: `${word} ${label}`, onclick: () => move(steps) },
      sign,
    );
    range.oninput = () => move(0);
    set(start);
    const name = element("span", {}, `${label} = `, reading);
    const parts = [name, nudge("−", "Lower", -1), range, nudge("+", "Raise", 1)];
    return element("div", { className: "slider" }, ...parts);
  }

  if (figure.views.length > 1) {
    const menu = element("select", {}, ...figure.views.map(({ title }) => new Option(title)));
    menu.onchange = () => open(figure.views[menu.selectedIndex])();
    place.append(element("label", { className: "views" }, "Explore", menu));
  }
  panel.onsubmit = (event) => event.preventDefault();
  place.append(panel, trouble);
  open(figure.views[0]);
});
