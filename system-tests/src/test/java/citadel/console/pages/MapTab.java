package citadel.console.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;

/** A tab that shows a map. Places in the view are given in pixels right of and below its middle. */
record MapTab(Page page) {
    /** Waits until the map and its navmesh are in. */
    static MapTab loaded(Page page) {
        assertThat(page.locator(".stage")).hasAttribute("aria-busy", "false");
        return new MapTab(page);
    }

    /** Changes the address as the user would, and waits for the new view. */
    void go(String hash) {
        page.evaluate(
                "hash => new Promise(done => { addEventListener('hashchange', () => done()); location.hash = hash })",
                hash);
        loaded(page);
    }

    /** Points at a place, and gives the coordinates that the status bar shows. */
    double[] pointAt(int right, int down) {
        BoundingBox view = page.locator(".viewer").boundingBox();
        page.mouse().move(view.x + view.width / 2 + right, view.y + view.height / 2 + down);
        return page.locator(".reading .axis").allTextContents().stream()
                .mapToDouble(axis -> Double.parseDouble(axis.substring(1)))
                .toArray();
    }

    Locator reading() {
        return page.locator(".reading");
    }

    Color colorAt(int right, int down) {
        return new Color(row(right, down, 1).getRGB(0, 0));
    }

    /** A picture one pixel high, which starts at a place. */
    BufferedImage row(int right, int down, int width) {
        awaitFrame();
        BoundingBox view = page.locator(".viewer").boundingBox();
        double x = Math.floor(view.x + view.width / 2 + right);
        double y = Math.floor(view.y + view.height / 2 + down);
        byte[] png = page.screenshot(new Page.ScreenshotOptions().setClip(x, y, width, 1));
        try {
            return ImageIO.read(new ByteArrayInputStream(png));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void awaitFrame() {
        page.evaluate("new Promise(requestAnimationFrame)");
    }

    void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }
}
