"""The live pictures of "PCA from scratch", moved by every control, against scikit-learn on this computer."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA, TruncatedSVD

from sklearn.datasets import load_digits
from support.hosting import Host
from support.student import Student, centre_of

TOY = np.array([[2.0, 0], [3, 1], [5, 1], [7, 3], [8, 5]])
PIXELS, LABELS = load_digits(return_X_y=True)
DIGITS = PCA(svd_solver="full").fit(PIXELS)
SCORES = DIGITS.transform(PIXELS)
SHARES = DIGITS.explained_variance_ratio_


class Picture:
    def __init__(self, element):
        self.element = element

    def slide(self, label, value):
        self.element.get_by_role("slider", name=label).fill(str(value))

    def choose(self, label, option):
        self.element.get_by_role("combobox", name=label).select_option(option)

    def says(self, *texts):
        for text in texts:
            expect(self.element.locator("[data-said]")).to_contain_text(text)
        expect(self.element.locator(".stage")).to_have_attribute("aria-busy", "false")

    def plot(self, place):
        return self.element.locator(".plot").nth(place)

    def drawn(self, place, trace, name):
        """One array of a trace, as Plotly holds it. A grid is flattened."""
        read = "(plot, [trace, name]) => [...plot._fullData.at(trace)[name]].map(v => v.length ? [...v] : v)"
        return np.ravel(self.plot(place).evaluate(read, [trace, name]))

    def pixel_of(self, x, y):
        """Where a point of the first figure is in the window."""
        self.plot(0).scroll_into_view_if_needed()
        find = """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, { left, top } = plot.getBoundingClientRect();
            return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
        }"""
        return self.plot(0).evaluate(find, [float(x), float(y)])


@pytest.fixture(scope="module")
def student(browser, pca_site):
    """One page for the whole file, so that Python starts once."""
    host, errors = Host(), []
    context = browser.new_context(
        viewport={"width": 1280, "height": 800}, reduced_motion="reduce", service_workers="block"
    )
    context.on("weberror", lambda error: errors.append(error.error.stack))
    yield Student(context.new_page(), host.publish(pca_site, "/course/"))
    context.close()
    host.close()
    assert errors == []


@pytest.fixture
def show(student):
    def open_picture(id):
        element = student.open("pca-from-scratch", id)
        expect(element).to_have_attribute("data-live", "")
        element.get_by_role("button", name="Reset").click()
        return Picture(element)

    return open_picture


def degrees_of(vector):
    return np.degrees(np.arctan2(vector[1], vector[0])) % 180


def line_and_gaps(model, points):
    gaps = points - model.inverse_transform(model.fit_transform(points))
    return f"at {degrees_of(model.components_[0]):.2f}°", f"add up to {(gaps**2).sum():.2f}"


def rebuilt_from(k, row):
    model = PCA(k, svd_solver="full").fit(PIXELS)
    return model.inverse_transform(model.transform([row]))[0]


def test_the_line_follows_the_dragged_cloud_until_it_is_centred(show, student):
    picture, centred = show("centring-switch"), TOY - TOY.mean(axis=0)
    picture.says(*line_and_gaps(TruncatedSVD(1), centred + np.array([-5, 3])))
    picture.element.locator(".handle").hover()
    student.page.mouse.down()
    student.page.mouse.move(*picture.pixel_of(2, -4))
    student.page.mouse.up()
    reading = picture.element.locator(".reading")
    expect(reading).not_to_have_text(re.compile("5, 3"))
    mean = np.array(re.findall(r"-?[\d.]+", reading.inner_text().replace("−", "-")), dtype=float)
    assert mean == pytest.approx([2, -4], abs=0.2)
    picture.says(*line_and_gaps(TruncatedSVD(1), centred + mean))
    picture.element.get_by_label("Centre the data first").check()
    picture.says(*line_and_gaps(PCA(1), TOY))


def test_the_dial_lines_up_at_the_components_and_nowhere_between(show):
    picture, toy = show("eigen-dial"), PCA().fit(TOY)
    picture.choose("C for", "The toy")
    for component, variance in zip(toy.components_, toy.explained_variance_, strict=True):
        picture.slide("Angle of u", round(degrees_of(component)))
        picture.says(f"An eigenvector, with λ ≈ {variance:.2f}")
    picture.slide("Angle of u", 0)
    along, across = toy.get_covariance()[0]
    picture.says(f"{along:.2f} along u", f"{across:.2f} across", "C turns this vector")


@pytest.mark.parametrize(
    ("cloud", "angles"),
    [("A rising cloud", (30, 120)), ("A falling cloud", (135, 45)), ("A round cloud", (7, 101))],
)
def test_the_slider_can_reach_the_eigenvectors_of_each_cloud(show, cloud, angles):
    picture = show("eigen-dial")
    picture.choose("C for", cloud)
    variances = (1.5, 1.5) if "round" in cloud else (2.5, 0.5)
    for angle, variance in zip(angles, variances, strict=True):
        picture.slide("Angle of u", angle)
        picture.says(f"An eigenvector, with λ ≈ {variance:.2f}")


def test_each_target_takes_the_components_that_scikit_learn_keeps(show):
    picture = show("scree-target")
    for percent in (10, 80, 95, 99):
        model = PCA(percent / 100, svd_solver="full").fit(PIXELS)
        picture.slide("Target", percent)
        picture.says(f"takes {model.n_components_} of", f"{model.explained_variance_ratio_.sum():.2%}")
        assert picture.drawn(0, 0, "y") == pytest.approx(model.explained_variance_ratio_)
    picture.slide("Target", 100)
    picture.says("takes 61 of", "100.00%")


def test_a_component_is_added_to_the_mean_by_its_score(show):
    picture = show("component-images")
    for number, amount in ((2, -2), (30, 3)):
        spread = np.sqrt(DIGITS.explained_variance_[number - 1])
        picture.slide("Score", amount)
        picture.slide("Component", number)
        picture.says(f"PC{number} holds {SHARES[number - 1]:.2%}", f"is {spread:.2f}")
        image = DIGITS.mean_ + amount * spread * DIGITS.components_[number - 1]
        assert picture.drawn(1, 2, "z") == pytest.approx(image, abs=1e-3)
    picture.slide("Component", 64)
    picture.says("PC64 holds 0.00%")


def test_a_digit_is_rebuilt_with_the_error_that_scikit_learn_makes(show):
    picture = show("rebuild-digit")
    for k, index in ((2, 4), (10, 1796), (64, 77)):
        rebuilt = rebuilt_from(k, PIXELS[index])
        picture.slide("Components kept", k)
        picture.slide("Image", index)
        picture.says(f"per pixel: {((PIXELS[index] - rebuilt) ** 2).mean():.2f}")
        assert picture.drawn(0, 1, "z") == pytest.approx(rebuilt, abs=1e-3)


def expect_picked(picture, index, columns):
    x, y = SCORES[index, columns]
    picture.says(
        f"Labelled {LABELS[index]}, at ({x:.1f}, {y:.1f})", f"{SHARES[np.unique(columns)].sum():.1%}"
    )
    assert picture.drawn(1, 0, "z") == pytest.approx(PIXELS[index])
    assert centre_of(picture.element.locator(".ring")) == pytest.approx(picture.pixel_of(x, y), abs=1.5)


def test_the_map_shows_the_image_under_the_pointer_or_picked_by_key(show, student):
    picture = show("digits-map")
    expect_picked(picture, 2, [0, 1])
    outermost = int(SCORES[:, 0].argmin())
    student.page.mouse.move(*picture.pixel_of(*SCORES[outermost, :2]))
    expect_picked(picture, outermost, [0, 1])
    picture.element.get_by_role("slider").press("ArrowRight")
    expect_picked(picture, outermost + 1, [0, 1])


def test_the_map_shows_every_image_on_any_pair_of_components(show):
    picture = show("digits-map")
    picture.choose("Across", "PC3")
    picture.choose("Up", "PC8")
    expect_picked(picture, 2, [2, 7])
    for digit in range(10):
        assert picture.drawn(0, digit, "y") == pytest.approx(SCORES[digit == LABELS, 7], abs=0.006)
    picture.choose("Up", "PC3")
    expect_picked(picture, 2, [2, 2])


def test_a_drawing_is_placed_and_rebuilt_by_the_components_of_the_digits(show):
    picture, drawing = show("draw-digit"), np.zeros((8, 8))
    picture.element.get_by_role("button", name="Clear").click()
    pad = picture.element.locator(".pad")
    for key in ["ArrowRight"] * 4 + ["Space", "ArrowDown"] * 8:
        pad.press(key)
    drawing[:, 4] = 16
    row = drawing.ravel()
    scores = DIGITS.transform([row])[0]
    for k in (12, 40):
        picture.slide("Components kept", k)
        error = ((row - rebuilt_from(k, row)) ** 2).mean()
        picture.says(f"lands at ({scores[0]:.1f}, {scores[1]:.1f})", f"per pixel: {error:.2f}")
        nearest = np.linalg.norm(SCORES[:, :k] - scores[:k], axis=1).argmin()
        assert picture.drawn(1, 1, "z") == pytest.approx(PIXELS[nearest])
        expect(picture.plot(1)).to_contain_text(f"Nearest: this {LABELS[nearest]}")


def test_the_roll_flattens_into_the_shadow_of_the_chosen_components(show):
    picture = show("swiss-roll")
    roll = np.column_stack([picture.drawn(0, 0, axis) for axis in "xyz"])
    assert np.ptp(roll[:, 1]) == pytest.approx(40, abs=0.2)
    model = PCA().fit(roll)
    picture.says(f"keeps {model.explained_variance_ratio_[:2].sum():.1%}")
    picture.slide("Flatten", 100)
    picture.choose("Keep", "PC2 and PC3")
    picture.says(f"keeps {model.explained_variance_ratio_[1:].sum():.1%}")
    assert abs(picture.drawn(1, 0, "y")) == pytest.approx(abs(model.transform(roll)[:, 2]), abs=0.03)
    flat = PCA().fit(np.column_stack([picture.drawn(0, 0, axis) for axis in "xyz"]))
    assert flat.explained_variance_ == pytest.approx([*model.explained_variance_[1:], 0], abs=0.02)
