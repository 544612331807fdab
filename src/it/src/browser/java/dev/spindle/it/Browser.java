package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which can reach nothing but this machine. */
final class Browser implements AutoCloseable {
  private static final Path SCREENSHOTS = Run.REPOSITORY.resolve("src/it/target/screenshots");

  private final ChromeDriver chrome;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary("/usr/bin/chromium")
            .addArguments(
                "--headless=new",
                "--no-sandbox", // Its sandbox refuses to run as root.
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                "--window-size=1360,1200");
    // Given a driver, Selenium does not try to download one.
    chrome =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                .build(),
            options);
  }

  void open(String url) {
    chrome.get(url);
  }

  void reload() {
    chrome.navigate().refresh();
  }

  String url() {
    return chrome.getCurrentUrl();
  }

  String title() {
    return chrome.getTitle();
  }

  /** Clicks the first match that holds the text, once there is one. */
  void click(String selector, String text) throws Exception {
    await(
        selector + " says " + text,
        () -> {
          try {
            Optional<WebElement> found =
                chrome.findElements(By.cssSelector(selector)).stream()
                    .filter(element -> element.getText().contains(text))
                    .findFirst();
            found.ifPresent(WebElement::click);
            return found.isPresent();
          } catch (StaleElementReferenceException refreshed) {
            return false;
          }
        });
  }

  /** Drags to the right from an element's middle. */
  void drag(String selector, int pixels) {
    new Actions(chrome)
        .dragAndDropBy(chrome.findElement(By.cssSelector(selector)), pixels, 0)
        .perform();
  }

  /** Points at a place that is given from an element's middle. */
  void hover(String selector, int right, int down) {
    new Actions(chrome)
        .moveToElement(chrome.findElement(By.cssSelector(selector)), right, down)
        .perform();
  }

  void type(String selector, String text) {
    chrome.findElement(By.cssSelector(selector)).sendKeys(text);
  }

  /** Waits until the matches together hold all the phrases, and returns their text. */
  String awaitText(String selector, String... phrases) throws Exception {
    await(
        selector + " says " + List.of(phrases),
        () -> {
          assertThat(errors()).as("errors in the console").isEmpty();
          return Stream.of(phrases).allMatch(text(selector)::contains);
        });
    return text(selector);
  }

  /** A time-out says what the page showed instead. */
  private void await(String what, Callable<Boolean> condition) throws Exception {
    try {
      Await.until(what, condition);
    } catch (AssertionError e) {
      throw new AssertionError("The page at " + url() + " says: " + text("body"), e);
    }
  }

  /** In one step, for a live page replaces its elements as it refreshes. */
  List<String> all(String selector, String property) {
    List<?> values =
        (List<?>)
            chrome.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => String(e[arguments[1]]))",
                selector,
                property);
    return values.stream().map(String::valueOf).toList();
  }

  boolean canvasIsPainted() {
    return Boolean.TRUE.equals(
        chrome.executeScript(
            """
            const canvas = document.querySelector("canvas");
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return data.some((value, index) => index % 4 === 3 && value === 255);
            """));
  }

  void screenshot(String name) throws IOException {
    Files.write(
        Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
        chrome.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    chrome.quit();
  }

  private String text(String selector) {
    return String.join("\n", all(selector, "textContent"));
  }

  private List<String> errors() {
    return chrome.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .filter(message -> message.contains("Uncaught"))
        .toList();
  }
}
