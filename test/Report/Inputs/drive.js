// Uses the page as a reader would, and leaves what it showed for --dump-dom.
{
  const all = selector => [...document.querySelectorAll(selector)];
  const seen = [];
  const note = (label, selector) =>
    seen.push(`${label}: ${all(selector).map(element => element.textContent).join(" | ")}`);
  const order = "#list tbody tr:not([hidden]) td:first-child";

  note("title", "title");
  note("first line", "[data-line='1']");
  note("heading", "h2");
  note("space", ".space b");
  note("conditions", "#detail li");
  note("neighbours", ".accesses tr:last-child .neighbours span:not(.gap)");
  note("annotation", "[data-line='4'] .tag");
  note("order", order);
  all("#list th button")[5].click();
  note("by growth", order);
  all("#list th button")[5].click();
  note("reversed", order);
  all("[data-line='5'] button")[0].click();
  note("heading", "h2");
  note("code", "#detail code");
  const filter = all("#filter")[0];
  filter.value = "GRÖ";
  filter.dispatchEvent(new Event("input"));
  note("filtered", order);
  seen.push(`foreign elements: ${all("img, link, [src], [href]").length}`);
  document.documentElement.textContent = ["", ...seen, ""].join("\n");
}
