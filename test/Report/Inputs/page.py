"""Uses the pages that html.test has made, as a reader would."""

from browser import Browser

CHOSEN = "#list [aria-selected=true]"


def in_sight(selector: str) -> str:
    """A script: whether nothing covers or clips the corners of the element."""
    return f"""{{
        const element = document.querySelector("{selector}"), box = element.getBoundingClientRect();
        [[box.left + 2, box.top + 2], [Math.min(box.right, innerWidth - 30) - 2, box.bottom - 2]]
          .every(([x, y]) => element.contains(document.elementFromPoint(x, y))) }}"""


def show_only(page: Browser, outcome: str) -> None:
    page.value(f"""{{ const menu = document.querySelector("#show");
        menu.value = "{outcome}"; menu.dispatchEvent(new Event("change")) }}""")


def source_stays_text(page: Browser) -> None:
    page.open("hostile.html")
    page.expect_texts("[data-line='1']", '// </script><script>document.title = "injected"</script><!-- größe')
    page.expect_texts("h2", "picture.c:3 in größe")
    page.expect_texts("#detail li", "1 <= x < w - 2", "out does not overlap *tone")
    page.expect_texts(".accesses tr:last-child .neighbours span:not(.gap)", "-1", "+2")
    page.click("[data-line='5'] button")
    page.expect_texts("h2", "picture.c:5 in void f<Image>()")
    page.expect_texts("#detail code", "</script><img src=x>")
    page.expect(
        "document.title + document.querySelectorAll('img, link, [src], [href]').length", "Froe report0"
    )


def old_report_opens_whole(page: Browser) -> None:
    page.open("old.html")
    page.expect("document.querySelectorAll('.row').length === JSON.parse(data.textContent).loops.length")
    page.click(".row", "blur")
    page.expect_texts(".space b", "steady", "tail")
    page.expect("document.querySelectorAll('.accesses tr').length", 7)


def pictures(page: Browser) -> None:
    page.open("photo.html")
    page.expect_texts("h2", "photo.c:29 in blur")
    page.expect_texts(".space b", "head", "steady", "tail")
    page.expect(
        "[...document.querySelectorAll('.grid span:not(.axis)')].map(e => +!e.matches('.gap')).join('')",
        "010111010",
    )
    page.expect(
        "[...document.querySelectorAll('.grid span:not(.axis)')].findIndex(e => e.matches('.centre'))", 4
    )
    page.click(".row", "regions")
    page.expect_texts(".space b", "region 1", "region 2")
    page.open("steady.html")
    page.expect("document.querySelectorAll('.space').length", 1)
    page.expect_texts(".space b", "head", "steady 1", "steady 2", "tail")


def tags_follow_the_copy(page: Browser) -> None:
    page.open("photo.html")
    # Only the copy that was not inlined has loads to lose.
    page.click(".row", "sharpen")
    page.expect_texts("[data-line='43'] .tag", "removed: load")
    page.click("#detail button", "main")
    page.expect_texts("h2", "photo.c:38 in main")
    page.expect_texts("[data-line='43'] .tag")
    page.expect_texts("[data-line='17'] .tag")
    page.expect_texts(CHOSEN + " > :nth-child(2)", "main")


def address(page: Browser) -> None:
    page.click("#headings button", "Function")
    page.click("#headings button", "Function")
    page.click("#filter")
    page.type("photo AR")
    page.expect_texts("h2", "photo.c:38 in sharpen")
    page.expect("new URLSearchParams(location.hash.slice(1)).get('filter')", "photo AR")
    page.load("Page.reload")
    page.expect_texts("h2", "photo.c:38 in sharpen")
    page.expect("filter.value", "photo AR")
    page.expect_texts("[data-order=descending]", "Function")
    page.value("history.back()")
    page.expect("filter.value", "")
    page.expect_texts("h2", "photo.c:38 in main")
    page.expect_texts("#row-0 > :nth-child(2)", "sharpen")
    page.value("history.back()")
    page.expect_texts("#row-0 > :nth-child(2)", "blur")


def nothing_matches(page: Browser) -> None:
    page.open("hostile.html", "#filter=absent&loop=gone&order=none&show=%3Cb%3E")
    page.expect_texts("#empty:not([hidden])", "No loop matches the filter.")
    page.expect("detail.offsetHeight + source.offsetHeight + list.offsetHeight", 0)


def large(page: Browser) -> None:
    page.open("large.html")
    page.expect_texts("h2 .faint", " in f9000")
    page.expect("[...document.querySelectorAll('meter')].slice(0, 3).map(bar => bar.value)", [0.5, 0.25, 0])
    page.expect(in_sight("[data-line='54001']"))
    # What keeps it quick is that it builds little.
    page.expect("document.querySelectorAll('*').length < 5000")
    for width in 400, 1280:
        page.resize(width, 800)
        page.expect_texts(CHOSEN + " .name, " + CHOSEN + " .number", "Huge.h", ":54001")
        page.expect(in_sight(CHOSEN + " .number"))
    page.expect("[...document.querySelectorAll('.name')].every(e => e.scrollWidth <= e.clientWidth)")
    page.value("source.scrollTop = 1e9")
    page.expect(in_sight("[data-line='67000']"))

    show_only(page, "refused")
    page.expect("document.querySelector('.row').ariaSetSize", "100")
    page.expect_texts(CHOSEN + " .refused", "refused: reason number 9000")
    show_only(page, "nothing to do")
    page.expect_texts("h2 .faint", " in f17")
    show_only(page, "")


def keys(page: Browser) -> None:
    page.value("document.querySelector('#headings button:last-child').focus()")
    page.press("Tab")
    page.expect("document.activeElement.id", "list")
    steps = page.value("history.length")
    for key, times, function in (
        ("End", 1, "f9999"),
        ("ArrowUp", 12, "f9987"),
        ("Home", 1, "f9000"),
        ("ArrowDown", 13, "f11"),
    ):
        page.press(key, times)
        page.expect_texts("h2 .faint", " in " + function)
        page.expect(in_sight(CHOSEN))
        page.expect(in_sight("#source [aria-current]"))
    page.expect("location.hash.endsWith('f11') && history.length", steps + 1)
    page.press("Tab")
    page.expect("list.contains(document.activeElement)", False)


with Browser() as browser:
    for check in (
        source_stays_text,
        old_report_opens_whole,
        pictures,
        tags_follow_the_copy,
        address,
        nothing_matches,
        large,
        keys,
    ):
        check(browser)
