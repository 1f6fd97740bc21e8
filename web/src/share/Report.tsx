import { Fragment, type ReactNode } from "react";
import type { Name } from "../api/generated";
import { themes, useSettings } from "../state/settings";
import { Segmented } from "../ui/controls";
import { count, plural } from "../ui/format";
import { Elided } from "../ui/labels";
import { Share } from "./cells";
import { lineCount, made, report } from "./data";
import { FunctionPage } from "./FunctionPage";
import { functions, open, type Page, useShown } from "./navigation";
import { AdvicePage, ContentsPage, OverviewPage } from "./pages";

const pages = { overview: OverviewPage, advice: AdvicePage, contents: ContentsPage };

export function Report() {
  const page = useShown((shown) => shown.page);
  const theme = useSettings((settings) => settings.theme);
  const links = typeof page === "number" ? functions[page] : undefined;
  const Shown = typeof page === "number" ? Fragment : pages[page];
  const embedded = report.files.filter((file) => lineCount(file) > 0).length;
  return (
    <div className="share">
      <header className="share-top">
        <strong>Optweave report</strong>
        <span className="grow">
          <Elided text={report.title} />
          <span className="muted clip">· made {made}</span>
        </span>
        <Segmented
          label="Theme"
          value={theme}
          options={themes.map((it) => [it, it.charAt(0).toUpperCase() + it.slice(1)])}
          onChange={(theme) => useSettings.setState({ theme })}
        />
      </header>
      <nav className="share-nav" aria-label="Pages">
        <Entry page="overview">Overview</Entry>
        <Entry page="advice">
          <span className="grow">Advice</span>
          <span className="number">{count(report.advice.length)}</span>
        </Entry>
        <Entry page="contents">
          <span className="grow">Embedded sources</span>
          <span className="number">{embedded === 0 ? "none" : plural(embedded, "file")}</span>
        </Entry>
        {functions.length > 0 && <h2 title={`These are ${report.choice}.`}>Functions</h2>}
        {report.functions.map(({ name, self }, index) => (
          <Entry key={index} page={index}>
            <FunctionName name={name} />
            <Share share={self} />
          </Entry>
        ))}
      </nav>
      <main className="share-main">{links ? <FunctionPage key={page} links={links} /> : <Shown />}</main>
    </div>
  );
}

function Entry({ page, children }: { page: Page; children: ReactNode }) {
  const isShown = useShown((shown) => shown.page === page);
  return (
    <button type="button" aria-current={isShown ? "page" : undefined} onClick={() => open(page)}>
      {children}
    </button>
  );
}

/** The last part of a qualified name tells most, so the rest stands under it. */
function FunctionName({ name: { brief, text } }: { name: Name }) {
  const cut = brief.lastIndexOf("::");
  return (
    <span className="share-name" title={text}>
      <span className="clip mono">{cut < 0 ? brief : brief.slice(cut + 2)}</span>
      {cut > 0 && <span className="clip overview-detail">{brief.slice(0, cut)}</span>}
    </span>
  );
}
