import type { ObjectRow } from "../../api/generated";
import { Empty } from "../../ui/controls";

export const objectName = ({ className, ordinal }: ObjectRow) => `${className.brief} #${ordinal}`;

export function NoObjects({ search, narrowed }: { search: string; narrowed: boolean }) {
  if (search !== "") return <Empty title={`No classes match “${search}”`} />;
  if (narrowed) return <Empty title="No objects were called in what is picked" />;
  return (
    <Empty title="The trace has no objects">
      They are seen in C++ methods that are not inlined. Build with: optweave build --instrument -- COMMAND
    </Empty>
  );
}
