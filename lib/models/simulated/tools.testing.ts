import type { JsonObject } from "@/lib/json/value";
import type { OfferedTool } from "@/lib/wire/request-view";

export const text = (description?: string): JsonObject => ({ type: "string", description });
export const integer = { type: "integer" };
export const number = { type: "number" };
const flag = { type: "boolean" };
const oneOf = (...values: string[]): JsonObject => ({ type: "string", enum: values });

/** Names that end in "?" are optional. */
export function object(members: JsonObject): JsonObject {
  const names = Object.keys(members);
  const properties = Object.fromEntries(names.map((name) => [name.replace(/\?$/, ""), members[name]]));
  return { type: "object", properties, required: names.filter((name) => !name.endsWith("?")) };
}

export const tool = (name: string, description: string, members: JsonObject): OfferedTool => ({
  name,
  description,
  schema: object(members),
});

/** For tests: tools of the kind that people try in a playground. */
export const TOOLS = [
  tool("get_weather", "Get the current weather in a city.", {
    city: text("The city's name"),
    "unit?": oneOf("celsius", "fahrenheit"),
  }),
  tool("get_time", "Get the current local time somewhere.", { location: text() }),
  tool("search_docs", "Search the product documentation.", { query: text(), "limit?": integer }),
  tool("send_email", "Send an email.", {
    to: text("Recipient's email address"),
    subject: text(),
    body: text(),
    "cc?": { type: "array", items: { type: "string", format: "email" } },
  }),
  tool("calculator", "Evaluate a math expression.", { expression: text() }),
  tool("create_event", "Add an event to the calendar.", {
    title: text(),
    start: { type: "string", format: "date-time" },
    "duration_minutes?": integer,
    "attendees?": { type: "array", items: text() },
    "location?": text(),
  }),
  tool("get_order", "Look up an order's status.", { order_id: text() }),
  tool("cancel_order", "Cancel an order.", { order_id: text(), "reason?": text() }),
  tool("run_sql", "Run a read-only query on the database.", { query: text("The SQL to run") }),
  tool("read_file", "Read a file from disk.", { path: text() }),
  tool("write_file", "Write text to a file.", { path: text(), content: text() }),
  tool("list_directory", "List the files in a folder.", { path: text(), "recursive?": flag }),
  tool("convert_currency", "Convert money between currencies.", {
    amount: number,
    from_currency: text(),
    to_currency: text(),
  }),
  tool("getStockPrice", "Latest price of a stock.", { symbol: text("Ticker symbol") }),
  tool("translate", "Translate text.", { text: text(), target_language: text() }),
  tool("search_flights", "Find flights.", {
    origin: text(),
    destination: text(),
    "date?": { type: "string", format: "date" },
    "passengers?": integer,
    "cabin?": oneOf("economy", "premium_economy", "business"),
  }),
  tool("book_hotel", "Reserve a hotel room.", {
    city: text(),
    check_in: text("YYYY-MM-DD"),
    nights: integer,
    "adults?": integer,
    "children?": integer,
    "breakfast?": flag,
  }),
  tool("set_timer", "Start a countdown.", { seconds: integer }),
  tool("set_light", "Turn a light on or off.", {
    room: text(),
    on: flag,
    "brightness?": { type: "integer", minimum: 0, maximum: 100 },
  }),
  tool("create_reminder", "Remind the user of something.", { text: text(), "when?": text() }),
  tool("create_ticket", "File a support ticket.", {
    title: text(),
    "priority?": oneOf("low", "medium", "high"),
    "labels?": { type: "array", items: text() },
  }),
  tool("search_products", "Search the shop's catalogue.", { query: text(), "max_price?": number, "in_stock?": flag }),
  tool("fetch_url", "Download a web page.", { url: { type: "string", format: "uri" } }),
  tool("get_user", "Get a user by id.", { id: integer }),
  tool("create_user", "Create a user.", { name: text(), email: text(), "age?": integer }),
  tool("post_slack_message", "Post to a Slack channel.", { channel: text(), message: text() }),
  tool("run_command", "Run a shell command.", { command: text() }),
  tool("add_to_cart", "Put items in the shopping cart.", {
    items: { type: "array", items: object({ product: text(), quantity: integer }) },
  }),
  tool("calculate_bmi", "Body mass index.", { weight_kg: number, height_m: number }),
  tool("loan_payment", "Monthly payment on a loan.", {
    principal: number,
    rate: { ...number, description: "Annual interest rate" },
    years: integer,
  }),
  tool("generate_image", "Generate an image from a prompt.", {
    prompt: text(),
    "size?": oneOf("512x512", "1024x1024"),
  }),
  tool("roll_dice", "Roll dice.", { count: integer, sides: integer }),
];
