package io.driftscope.ui.kit;

import io.driftscope.report.page.Drawing;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** A drawing in the theme's colours. */
final class DrawingView extends Pane {
    DrawingView(Drawing drawing) {
        getStyleClass().add("drawing");
        setMinSize(0, drawing.height());
        setPrefSize(drawing.width(), drawing.height());
        setClip(new Rectangle(drawing.width(), drawing.height()));
        setAccessibleText(drawing.description());
        drawing.shapes()
                .forEach(shape -> getChildren()
                        .add(Controls.styled(render(shape), "ink-" + shape.ink().id())));
    }

    private static Node render(Drawing.Shape shape) {
        if (shape instanceof Drawing.Box box) {
            return new Rectangle(box.x(), box.y(), box.width(), box.height());
        }
        if (shape instanceof Drawing.Dot dot) {
            return new Circle(dot.x(), dot.y(), dot.radius());
        }
        if (shape instanceof Drawing.Stroke stroke) {
            return Controls.styled(
                    new Polyline(stroke.points().stream()
                            .mapToDouble(Double::doubleValue)
                            .toArray()),
                    "stroke");
        }
        Drawing.Caption caption = (Drawing.Caption) shape;
        Text text = new Text(caption.x(), caption.y(), caption.text());
        double share = switch (caption.anchor()) {
            case START -> 0;
            case MIDDLE -> 0.5;
            case END -> 1;
        };
        text.translateXProperty().bind(text.layoutBoundsProperty().map(bounds -> -share * bounds.getWidth()));
        return text;
    }
}
