import io
import zipfile

from playwright.sync_api import expect

from studytrail.engine.api import Course
from tests import planting
from tests.browser.driving import choose, open_page, open_tab, server, settle
from tests.builders import add, every_text
from tests.planting import MARKED

ROSTER = "student,name,Quiz /10,Essay /10\n1,Vexora Quillfeather,1,1\n2,Ada Ash,9,9\n3,Bo Birch,8,9\n"


def switch(page):
    return page.get_by_test_id("stSidebar").get_by_text("Hide names")


def listen(page):
    """All that the server sends to the page, which holds every hover, option and drawn label."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(frame)))
    return sent


def unpacked(content):
    if not content.startswith(b"PK"):
        return content
    archive = zipfile.ZipFile(io.BytesIO(content))
    return b"".join(map(archive.read, archive.namelist()))


def explore(page, address):
    """Open all that folds on this tab, and give the page with every file that it offers."""
    main = page.get_by_test_id("stMain")
    for fold in main.locator("summary:visible").all():
        if "How this is worked out" not in fold.inner_text():
            fold.click()
            settle(page)
    for button in main.get_by_test_id("stPopoverButton").filter(visible=True).all():
        button.click()
        settle(page)
        page.keyboard.press("Escape")
        settle(page)
    expect(page.locator(".trail-notice.problem, [data-testid=stException]")).to_have_count(0)
    seen = {"the page": page.content().encode()}
    for link in main.locator("a.trail-download").all():
        reply = page.request.get(address + link.get_attribute("href"))
        assert reply.ok
        seen[link.inner_text()] = unpacked(reply.body())
    return seen


def test_a_planted_name_is_nowhere_while_hidden_and_in_no_byte_once_erased(page, course):
    planting.plant(course)
    sent = listen(page)
    leaks = []
    files = set()
    with server(course.store) as address:
        page.goto(address)
        expect(page.get_by_text("Quillfeather").first).to_be_attached()
        settle(page)
        assert MARKED.search(b"".join(sent))
        switch(page).click()
        settle(page)
        sent.clear()
        page.locator("a[data-student]").first.click()
        settle(page)
        for link in page.get_by_test_id("stSidebarNavLink").all_inner_texts():
            name = link.split("\n")[-1]
            open_page(page, name)
            for tab in page.get_by_role("tab").all_inner_texts() or [None]:
                if tab:
                    open_tab(page, tab)
                seen = explore(page, address) | {"what was sent": b"".join(sent)}
                sent.clear()
                files.update(seen)
                for where, content in seen.items():
                    if found := MARKED.search(content):
                        leaks.append((name, tab, where, content[max(found.start() - 80, 0) : found.end()]))
    assert leaks == []
    assert {"Report to print", "Handout for the student", "Every table in one workbook"} <= files

    assert MARKED.search(every_text(course.store))
    course.correct.erase_student(planting.STUDENT)
    assert MARKED.findall(every_text(course.store)) == []
    course.analyze()
    assert MARKED.findall(every_text(course.store)) == []


def test_the_switch_holds_through_links_tabs_reloads_and_back(page, course, address):
    add(course, ROSTER)
    course.analyze()
    page.goto(address)
    expect(page.get_by_role("link", name="Vexora")).to_be_visible()
    already_open = page.context.new_page()
    already_open.goto(address)
    expect(already_open.get_by_role("link", name="Vexora")).to_be_visible()

    def assert_hidden(tab):
        expect(tab.get_by_test_id("stMain").get_by_text("Student ").first).to_be_visible()
        settle(tab)
        expect(
            tab.get_by_role("switch", name="Hide names").or_(tab.get_by_label("Hide names")).first
        ).to_be_checked()
        assert "Vexora" not in tab.content()

    switch(page).click()
    expect(already_open.get_by_role("link", name="Vexora")).to_have_count(0)
    page.locator("a[data-student]").first.click()
    expect(page.get_by_role("tab", name="Tasks")).to_be_visible()
    assert_hidden(page)
    for step in (page.reload, page.go_back, page.go_back, lambda: page.goto(f"{address}/student")):
        step()
        assert_hidden(page)

    # Turned off in one tab, it stays on in the one on the projector.
    switch(page).click()
    expect(page.get_by_role("heading", name="Vexora")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Vexora")).to_be_visible()
    assert_hidden(already_open)


def test_what_is_edited_while_names_are_hidden_is_saved_with_them(page, course, address):
    add(course, ROSTER)
    course.correct.set_message("Ask Ada Ash.")
    course.analyze()
    page.goto(f"{address}/outreach?hidden=1")
    page.get_by_label("Your message").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" Thanks.")
    page.keyboard.press("ControlOrMeta+Enter")
    settle(page)
    page.get_by_role("button", name="Mark as contacted").click()
    expect(page.get_by_text("Contacted on")).to_be_visible()
    assert course.table("messages").message.tolist() == ["Ask Ada Ash. Thanks."]
    assert course.table("contacts").student.tolist() == ["1"]


def test_an_erasure_is_confirmed_at_once_and_in_its_own_course(page, course, address):
    for one in (Course("Other"), course):
        add(one, ROSTER)
        one.analyze()
    page.goto(f"{address}/settings")
    open_tab(page, "Privacy")
    choose(page, "Student", "Vexora")
    page.get_by_text("I understand that erasing").click()
    settle(page)
    page.get_by_role("button", name="Erase this student").click()
    confirmation = page.get_by_text("The student has been erased")
    expect(confirmation).to_be_visible()
    expect(page.get_by_role("tab", name="Privacy")).to_be_visible()
    expect(confirmation).to_be_visible()
    choose(page, "Course", "Other")
    open_tab(page, "Privacy")
    expect(confirmation).to_have_count(0)
