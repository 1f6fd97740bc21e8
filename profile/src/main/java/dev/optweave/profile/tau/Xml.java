package dev.optweave.profile.tau;

import dev.optweave.core.InputException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The XML and the numbers that TAU's text files and its merged file have in common. */
final class Xml {
  private Xml() {}

  /** Reads no DTD and no external entity. */
  static XMLStreamReader open(Reader text) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    // The JDK counts each &gt; of a call path against these.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    return factory.createXMLStreamReader(text);
  }

  /** Moves to the next child of the current element. False at that element's end. */
  static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
    int event;
    do {
      event = xml.next();
    } while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT);
    return event == XMLStreamConstants.START_ELEMENT;
  }

  /** Passes the current element, and returns the text within it at any depth. */
  static String text(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    for (int depth = 1; depth > 0; ) {
      switch (xml.next()) {
        case XMLStreamConstants.START_ELEMENT -> depth++;
        case XMLStreamConstants.END_ELEMENT -> depth--;
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> text.append(xml.getText());
        default -> {}
      }
    }
    return text.toString();
  }

  /** The texts of the current element's children, by their tags. */
  static Map<String, String> children(XMLStreamReader xml) throws XMLStreamException {
    Map<String, String> texts = new LinkedHashMap<>();
    while (nextChild(xml)) {
      texts.put(xml.getLocalName(), text(xml));
    }
    return texts;
  }

  /** The attributes in the current metadata element. */
  static Map<String, String> metadata(XMLStreamReader xml) throws XMLStreamException {
    Map<String, String> values = new LinkedHashMap<>();
    while (nextChild(xml)) {
      Map<String, String> attribute = children(xml);
      if (attribute.get("name") instanceof String name) {
        values.put(name.strip(), attribute.getOrDefault("value", ""));
      }
    }
    return values;
  }

  /** As C prints it, whose NAN and INF both give NaN. */
  static double number(String word, Supplier<InputException> refusal) {
    try {
      return Double.parseDouble(word);
    } catch (NumberFormatException e) {
      if (word.matches("(?i)-?(nan|inf)")) {
        return Double.NaN;
      }
      throw refusal.get();
    }
  }
}
