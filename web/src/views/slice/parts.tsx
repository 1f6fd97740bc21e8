import { Empty } from "../../ui/controls";

export const NoFunction = () => <Empty title="No function is selected">Select a line of a C or C++ function.</Empty>;
