package dev.optweave.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.optweave.query.Query;
import dev.optweave.server.wire.Json;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anchor.Anchor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TypeScriptTest {
  enum Form {
    FREE,
    FIXED_WIDTH
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Pick.Rows.class, name = "rows"),
    @JsonSubTypes.Type(value = Pick.OneCall.class, name = "oneCall")
  })
  sealed interface Pick {
    record Rows(int first) implements Pick {}

    record OneCall(Anchor.Call call) implements Pick {}
  }

  record Found(List<Form> forms, @Nullable Pick pick, @Nullable Integer row) {}

  record Find() implements Query<Found> {
    @Override
    public Found answer(Workspace workspace) {
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void theTypesDescribeWhatIsSent() {
    Found found = new Found(List.of(Form.FIXED_WIDTH), new Pick.Rows(3), null);
    assertThat(new String(Json.bytes(found), UTF_8))
        .isEqualTo(
            "{'forms':['fixed-width'],'pick':{'kind':'rows','first':3},'row':null}"
                .replace('\'', '"'));
    assertThat(TypeScript.of(Map.of("find-all", Find.class)))
        .containsIgnoringWhitespaces(
            """
            export type Found = {
              forms: ("free" | "fixed-width")[]; pick: Pick | null; row: number | null;
            };
            export type Pick =
              | { kind: "rows"; first: number } | { kind: "oneCall"; call: AnchorCall };
            """)
        .containsIgnoringWhitespaces(
            """
            export type Queries = {
              "find-all": { request: Record<string, never>; answer: Found; };
            };
            """);
  }
}
