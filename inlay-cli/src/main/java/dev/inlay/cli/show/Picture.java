package dev.inlay.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Chart;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.DoubleStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleInsets;
import org.w3c.dom.Element;

/// A chart as an image file, drawn by JFreeChart.
public final class Picture {
  public enum Encoding {
    PNG,
    SVG
  }

  private static final int WIDTH = 800;
  private static final int HEIGHT = 480;
  private static final int HEIGHT_PER_BAR = 20;
  private static final int HEIGHT_AROUND_BARS = 140;

  private static final double FARTHEST = 1e300;

  /// A PNG has this many pixels for each of a drawing's, to stay sharp on dense screens.
  private static final int DENSITY = 2;

  private Picture() {}

  public static byte[] of(Chart chart, String title, String caption, Encoding encoding) {
    System.setProperty("java.awt.headless", "true");
    // Otherwise an SVG has the y axis's label as outlines, not as text.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
    requireFonts();
    requireRoom(chart);
    JFreeChart drawing =
        new JFreeChart(
            title,
            Drawing.font(Font.BOLD, 18),
            new Drawing(chart).plot(),
            chart.series().size() > 1);
    TextTitle subtitle = new TextTitle(caption, Drawing.font(Font.PLAIN, 12));
    subtitle.setPaint(Drawing.MUTED);
    subtitle.setPadding(2, 1, 10, 1);
    for (TextTitle heading : List.of(drawing.getTitle(), subtitle)) {
      heading.setHorizontalAlignment(HorizontalAlignment.LEFT);
      heading.setTextAlignment(HorizontalAlignment.LEFT);
    }
    drawing.addSubtitle(subtitle);
    drawing.setBackgroundPaint(Color.WHITE);
    drawing.setPadding(new RectangleInsets(14, 14, 10, 22));
    int bars = chart.kind() == Chart.Kind.BAR ? chart.x().categories().size() : 0;
    int height = Math.max(HEIGHT, HEIGHT_AROUND_BARS + HEIGHT_PER_BAR * bars);
    try {
      return encoding == Encoding.SVG
          ? svg(drawing, height)
          : ChartUtils.encodeAsPNG(
              drawing.createBufferedImage(DENSITY * WIDTH, DENSITY * height, WIDTH, height, null));
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException("drawing into memory cannot fail", e);
    }
  }

  /// JFreeChart's axes overflow near the largest double.
  private static void requireRoom(Chart chart) {
    if (chart.series().stream()
        .flatMap(series -> series.points().stream())
        .flatMapToDouble(
            point -> DoubleStream.of(point.x(), point.end(), point.low(), point.high()))
        .anyMatch(place -> Math.abs(place) > FARTHEST)) {
      throw Failures.badData(
          Words.printable(chart.title()),
          "a picture has no room for values past 1e300",
          "Leave them out with --where");
    }
  }

  /// Whether a PNG would show boxes for some of a chart's text.
  public static boolean lacksGlyphs(Chart chart, String title) {
    return Drawing.font(Font.PLAIN, 12)
            .canDisplayUpTo(Words.printable(title + chart.title() + chart.x().categories()))
        >= 0;
  }

  /// Servers and containers often have none.
  private static void requireFonts() {
    try {
      Drawing.font(Font.PLAIN, 12).getNumGlyphs();
    } catch (RuntimeException | LinkageError | InternalError _) {
      throw Failures.io(
          "Java finds no font to draw with. Install one, as with: apt install fontconfig"
              + " fonts-dejavu-core");
    }
  }

  private static byte[] svg(JFreeChart drawing, int height)
      throws IOException, ParserConfigurationException {
    SVGGeneratorContext context =
        SVGGeneratorContext.createDefault(
            DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
    context.setComment(null);
    SVGGraphics2D canvas = new SVGGraphics2D(context, false);
    canvas.setSVGCanvasSize(new Dimension(WIDTH, height));
    drawing.draw(canvas, new Rectangle2D.Double(0, 0, WIDTH, height));
    Element root = canvas.getRoot();
    root.setAttribute("font-family", "sans-serif");
    root.setAttribute("viewBox", "0 0 " + WIDTH + " " + height);
    StringWriter text = new StringWriter();
    canvas.stream(root, text, false, false);
    return text.toString().getBytes(UTF_8);
  }
}
