"""How many bytes a first visit needs, gzipped as a static host sends them."""

from playwright.sync_api import expect


def test_the_first_slide_and_the_first_result_stay_within_their_budgets(visit, pca_site, host):
    host.compress = True
    late = ["common", "library", "-more", "plotly", "-csv", "-py-"]
    python = ["/worker-", ".wasm", ".pack", "editor"]
    host.fates.update({"plotly-2d": "refuse"} | dict.fromkeys(late + python, "hold"))
    student = visit(pca_site)
    student.open("pca-from-scratch")
    student.page.evaluate("document.fonts.ready")
    assert sum(size for _, size in host.sent) <= 250_000

    for word in python:
        del host.fates[word]
    expect(student.run(student.open("pca-from-scratch", "first-cell"))).to_contain_text("[6.5 4. ]")
    assert sum(size for _, size in host.sent) <= 7_000_000
