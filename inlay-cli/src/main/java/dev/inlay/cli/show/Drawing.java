package dev.inlay.cli.show;

import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import dev.inlay.query.Chart;
import dev.inlay.query.Chart.Point;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Paint;
import java.awt.geom.Ellipse2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.FieldPosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.DateTickUnit;
import org.jfree.chart.axis.DateTickUnitType;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.TickUnits;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/// A chart's axes and marks, as JFreeChart's.
record Drawing(Chart chart) {
  static final Color MUTED = new Color(0x5b6472);
  private static final Color GRID = new Color(0xe6e9ee);

  /// From Okabe and Ito's palette, whose colours the colour-blind can tell apart.
  private static final List<Color> COLORS =
      Stream.of(0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000)
          .map(Color::new)
          .toList();

  private static final double HALF_A_BAR = 0.38;

  /// JFreeChart never finds the ticks of a narrower axis.
  private static final double NARROWEST_RANGE = 1e-300;

  private static final int MOST_YEARS_PER_TICK = 1_000_000;
  private static final int LONGEST_LABEL = 36;
  private static final int FEW_POINTS = 60;

  static Font font(int style, int size) {
    return new Font(Font.SANS_SERIF, style, size);
  }

  XYPlot plot() {
    boolean hasBars = chart.kind() == Chart.Kind.BAR || chart.kind() == Chart.Kind.HISTOGRAM;
    XYItemRenderer marks = hasBars ? bars() : chart.kind() == Chart.Kind.LINE ? lines() : dots();
    for (int i = 0; i < chart.series().size(); i++) {
      marks.setSeriesPaint(i, colorOf(i));
    }
    XYPlot plot =
        new XYPlot(
            data(),
            axisOf(chart.x(), false),
            axisOf(
                chart.y(),
                hasBars || (chart.kind() == Chart.Kind.LINE && chart.y().type() == Scalar.INT64)),
            marks);
    if (chart.kind() == Chart.Kind.BAR) {
      plot.setOrientation(PlotOrientation.HORIZONTAL);
      plot.getDomainAxis().setInverted(true);
      plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    }
    plot.setOutlineVisible(false);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setDomainGridlinesVisible(!hasBars);
    plot.setDomainGridlinePaint(GRID);
    plot.setRangeGridlinePaint(GRID);
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    plot.setNoDataMessage(ChartView.NOTHING);
    return plot;
  }

  private static Color colorOf(int series) {
    return COLORS.get(series % COLORS.size());
  }

  /// JFreeChart counts time in milliseconds.
  private static double unitOf(Chart.Axis axis) {
    Scale scale = Scale.of(axis.type());
    return scale == null || scale.isNumeric() ? 1 : 1000;
  }

  private XYIntervalSeriesCollection data() {
    XYIntervalSeriesCollection data = new XYIntervalSeriesCollection();
    double across = unitOf(chart.x());
    double up = unitOf(chart.y());
    Scale scale = Scale.of(chart.x().type());
    for (Chart.Series series : chart.series()) {
      XYIntervalSeries points = new XYIntervalSeries(Words.printable(series.name()), false, true);
      for (Point point : series.points()) {
        boolean isThin =
            chart.kind() == Chart.Kind.BAR
                || (chart.kind() == Chart.Kind.HISTOGRAM && point.x() == point.end());
        // The bar of one whole number stands on that number.
        double shift =
            chart.kind() == Chart.Kind.HISTOGRAM
                    && scale == Scale.WHOLE
                    && point.end() - point.x() == 1
                ? 0.5
                : 0;
        double half = isThin ? HALF_A_BAR : 0;
        points.add(
            point.x() * across,
            (point.x() - shift - half) * across,
            (point.end() - shift + half) * across,
            point.y() * up,
            point.low() * up,
            point.high() * up);
      }
      data.addSeries(points);
    }
    return data;
  }

  private static ValueAxis axisOf(Chart.Axis axis, boolean startsAtZero) {
    String title = Screen.cut(Words.printable(axis.title()), 2 * LONGEST_LABEL);
    Scale scale = Scale.of(axis.type());
    ValueAxis made =
        scale == null
            ? categories(title, axis.categories())
            : scale.isNumeric() ? numbers(title, scale, startsAtZero) : moments(title, scale);
    made.setLabelFont(font(Font.PLAIN, 13));
    made.setTickLabelFont(font(Font.PLAIN, 11));
    made.setTickLabelPaint(MUTED);
    made.setTickLabelInsets(
        scale == null ? new RectangleInsets(1, 6, 1, 6) : new RectangleInsets(6, 12, 6, 8));
    made.setAxisLinePaint(MUTED);
    made.setLowerMargin(0.02);
    made.setUpperMargin(0.03);
    return made;
  }

  private static ValueAxis categories(String title, List<String> labels) {
    SymbolAxis axis =
        new SymbolAxis(
            title,
            labels.stream()
                .map(label -> Screen.shorten(Words.printable(label), LONGEST_LABEL))
                .toArray(String[]::new));
    axis.setGridBandsVisible(false);
    return axis;
  }

  private static ValueAxis numbers(String title, Scale scale, boolean startsAtZero) {
    NumberAxis axis = new NumberAxis(title);
    axis.setAutoRangeIncludesZero(startsAtZero);
    axis.setAutoRangeStickyZero(startsAtZero);
    axis.setAutoRangeMinimumSize(NARROWEST_RANGE);
    axis.setStandardTickUnits(new NumberTickUnitSource(scale == Scale.WHOLE));
    axis.setNumberFormatOverride(
        new DecimalFormat("0", DecimalFormatSymbols.getInstance(Locale.ROOT)) {
          @Override
          public StringBuffer format(double tick, StringBuffer text, FieldPosition unused) {
            return text.append(Numerals.tick(tick, axis.getTickUnit().getSize()));
          }
        });
    return axis;
  }

  private static ValueAxis moments(String title, Scale scale) {
    TimeZone utc = TimeZone.getTimeZone("UTC");
    DateAxis axis = new DateAxis(title, utc, Locale.ENGLISH);
    // Its own steps end at a century, and 9999-12-31 is a common way to say never.
    TickUnits steps = (TickUnits) axis.getStandardTickUnits();
    for (int years = 100; years <= MOST_YEARS_PER_TICK; years *= 10) {
      for (int times : new int[] {2, 5, 10}) {
        steps.add(new DateTickUnit(DateTickUnitType.YEAR, times * years));
      }
    }
    axis.setDateFormatOverride(
        new SimpleDateFormat("", Locale.ROOT) {
          @Override
          public StringBuffer format(Date tick, StringBuffer text, FieldPosition unused) {
            return text.append(
                Numerals.moment(tick.toInstant(), axis.getTickUnit().getSize() / 1000, scale));
          }
        });
    return axis;
  }

  private XYItemRenderer bars() {
    XYBarRenderer bars = new XYBarRenderer(chart.kind() == Chart.Kind.HISTOGRAM ? 0.06 : 0);
    bars.setBarPainter(new StandardXYBarPainter());
    bars.setShadowVisible(false);
    return bars;
  }

  private XYItemRenderer lines() {
    DeviationRenderer lines =
        new DeviationRenderer(true, chart.series().getFirst().points().size() <= FEW_POINTS);
    lines.setAlpha(0.16f);
    for (int i = 0; i < chart.series().size(); i++) {
      lines.setSeriesFillPaint(i, colorOf(i));
      lines.setSeriesStroke(
          i, new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
      lines.setSeriesShape(i, dot(5));
    }
    return lines;
  }

  /// The more rows a point stands for, the darker it is.
  private XYItemRenderer dots() {
    List<Point> points = chart.series().getFirst().points();
    double most = Math.log((double) points.stream().mapToLong(Point::rows).max().orElse(1));
    XYLineAndShapeRenderer dots =
        new XYLineAndShapeRenderer(false, true) {
          @Override
          public Paint getItemPaint(int series, int item) {
            double strength =
                most == 0 ? 0.7 : 0.3 + 0.7 * Math.log((double) points.get(item).rows()) / most;
            return new Color((int) (255 * strength) << 24 | (colorOf(0).getRGB() & 0xffffff), true);
          }
        };
    dots.setDrawOutlines(false);
    dots.setSeriesShape(0, dot(points.size() < 1000 ? 6 : 3.2));
    return dots;
  }

  private static Ellipse2D dot(double size) {
    return new Ellipse2D.Double(-size / 2, -size / 2, size, size);
  }
}
