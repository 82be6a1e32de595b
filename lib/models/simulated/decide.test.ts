import { describe, expect, test } from "vitest";
import { exampleSession } from "@/lib/session/create";
import { decide } from "./decide";
import { integer, number, TOOLS, text, tool } from "./tools.testing";

const user = (words) => ({ kind: "user", text: words });
const call = (id, name, values) => ({ kind: "call", id, name, argumentsText: JSON.stringify(values) });
const result = (id, value) => ({ kind: "result", id, text: JSON.stringify(value), isError: false });

function ask(history, settings = {}) {
  const defaults = { system: "", tools: TOOLS, toolChoice: { mode: "auto" }, parallelCalls: true };
  return decide({ ...defaults, history: typeof history === "string" ? [user(history)] : history, ...settings });
}

const callsFor = (...request) => ask(...request).calls.map(({ name, argumentsText }) => `${name} ${argumentsText}`);

test("the first-visit example gets its call and its answer", () => {
  const {
    tools: [{ definition, mock }],
    drafts,
  } = exampleSession();
  const { name, description, parameters } = JSON.parse(definition);
  const tools = [{ name, description, schema: parameters }];
  expect(callsFor(drafts.message, { tools })).toEqual(['get_weather {"city":"Paris","unit":"celsius"}']);
  const history = [user(drafts.message), call("1", name, { city: "Paris" }), result("1", JSON.parse(mock.text))];
  expect(ask(history, { tools }).text).toBe(
    "For Paris, the temperature is 18 celsius and the conditions are light rain.",
  );
});

describe("among thirty everyday tools", () => {
  test.each([
    [
      "weather in Paris, Tokyo and New York",
      'get_weather {"city":"Paris"}',
      'get_weather {"city":"Tokyo"}',
      'get_weather {"city":"New York"}',
    ],
    ["whats the weather like in san francisco today", 'get_weather {"city":"san francisco"}'],
    [
      "weather in paris, tokyo and new york",
      'get_weather {"city":"paris"}',
      'get_weather {"city":"tokyo"}',
      'get_weather {"city":"new york"}',
    ],
    ["Do I need an umbrella in Portland, Oregon?", 'get_weather {"city":"Portland, Oregon"}'],
    [
      "How hot is it in Austin, TX and Rio de Janeiro in F?",
      'get_weather {"city":"Austin, TX","unit":"fahrenheit"}',
      'get_weather {"city":"Rio de Janeiro","unit":"fahrenheit"}',
    ],
    ["What's the weather?", 'get_weather {"city":"unknown"}'],
    [
      "What's the weather in Paris and what time is it in Tokyo?",
      'get_weather {"city":"Paris"}',
      'get_time {"location":"Tokyo"}',
    ],
    ["What's the weather and time in Oslo?", 'get_weather {"city":"Oslo"}', 'get_time {"location":"Oslo"}'],
    [
      "Weather in Rome in celsius and weather in Boston in fahrenheit",
      'get_weather {"city":"Rome","unit":"celsius"}',
      'get_weather {"city":"Boston","unit":"fahrenheit"}',
    ],
    ["Search the docs for rate limits", 'search_docs {"query":"rate limits"}'],
    ["How do I reset my password?", 'search_docs {"query":"How do I reset my password"}'],
    ["Find the top 3 results about webhooks in the docs", 'search_docs {"query":"webhooks","limit":3}'],
    [
      'Send an email to bob@example.com with subject "Lunch" saying the weather is nice and I\'ll be late.',
      'send_email {"to":"bob@example.com","subject":"Lunch","body":"the weather is nice and I\'ll be late."}',
    ],
    [
      "Send an email to bob@example.com with subject Invoice overdue and body Please pay by Friday",
      'send_email {"to":"bob@example.com","subject":"Invoice overdue","body":"Please pay by Friday"}',
    ],
    ["What is 12 * (7 + 3)?", 'calculator {"expression":"12 * (7 + 3)"}'],
    ["what's 15% of 240", 'calculator {"expression":"15 / 100 * 240"}'],
    ["Calculate 1,234 times 56", 'calculator {"expression":"1234 * 56"}'],
    [
      "Schedule a meeting called Design review tomorrow at 3pm for 2 hours with Sam and Priya",
      'create_event {"title":"Design review","start":"2027-01-02T15:00:00Z","duration_minutes":120,"attendees":["Sam","Priya"]}',
    ],
    ["Where is my order #A-10293?", 'get_order {"order_id":"A-10293"}'],
    [
      "Check orders 1001, 1002 and 1003",
      'get_order {"order_id":"1001"}',
      'get_order {"order_id":"1002"}',
      'get_order {"order_id":"1003"}',
    ],
    [
      "Please cancel order 00123 because it arrived broken",
      'cancel_order {"order_id":"00123","reason":"it arrived broken"}',
    ],
    [
      "Run SELECT name, age FROM users WHERE age > 30;",
      'run_sql {"query":"SELECT name, age FROM users WHERE age > 30;"}',
    ],
    ["Read src/index.ts and README.md", 'read_file {"path":"src/index.ts"}', 'read_file {"path":"README.md"}'],
    ['Read "/home/me/My Notes/to do.txt"', 'read_file {"path":"/home/me/My Notes/to do.txt"}'],
    ["What's in /etc/hosts?", 'read_file {"path":"/etc/hosts"}'],
    ['Write "hello world" to notes.txt', 'write_file {"path":"notes.txt","content":"hello world"}'],
    ["List the files in ./src recursively", 'list_directory {"path":"./src","recursive":true}'],
    ["Convert 100 USD to EUR", 'convert_currency {"amount":100,"from_currency":"USD","to_currency":"EUR"}'],
    [
      "How much is 250.50 dollars in euros?",
      'convert_currency {"amount":250.50,"from_currency":"USD","to_currency":"EUR"}',
    ],
    ["What's the stock price of AAPL and MSFT?", 'getStockPrice {"symbol":"AAPL"}', 'getStockPrice {"symbol":"MSFT"}'],
    ['Translate "good morning" into French', 'translate {"text":"good morning","target_language":"French"}'],
    [
      "Translate where is the station to German",
      'translate {"text":"where is the station","target_language":"German"}',
    ],
    [
      "Find flights from London to New York on 5 June for two passengers in premium economy",
      'search_flights {"origin":"London","destination":"New York","date":"2027-06-05","passengers":2,"cabin":"premium_economy"}',
    ],
    [
      "I want to fly to Rome from Berlin next Friday",
      'search_flights {"origin":"Berlin","destination":"Rome","date":"2027-01-08"}',
    ],
    [
      "Book a hotel in Lisbon from 2027-05-01 for 3 nights, 2 adults and 1 child, no breakfast",
      'book_hotel {"city":"Lisbon","check_in":"2027-05-01","nights":3,"adults":2,"children":1,"breakfast":false}',
    ],
    ["Set a timer for five minutes", 'set_timer {"seconds":300}'],
    ["Turn off the kitchen light", 'set_light {"room":"kitchen","on":false}'],
    ["Remind me to buy milk tomorrow at 9am", 'create_reminder {"text":"buy milk","when":"tomorrow 09:00"}'],
    [
      "Create a high priority ticket: Login page crashes on Safari",
      'create_ticket {"title":"Login page crashes on Safari","priority":"high"}',
    ],
    [
      'Open a ticket titled "Broken link" with labels docs and ui',
      'create_ticket {"title":"Broken link","labels":["docs","ui"]}',
    ],
    [
      "Search products for running shoes under $80, in stock",
      'search_products {"query":"running shoes","max_price":80,"in_stock":true}',
    ],
    ["Summarize https://example.com/blog/post?id=3.", 'fetch_url {"url":"https://example.com/blog/post?id=3"}'],
    ["Get user 12345678901234567890", 'get_user {"id":12345678901234567890}'],
    [
      "Create a user named Ada Lovelace, ada@example.com, age 36",
      'create_user {"name":"Ada Lovelace","email":"ada@example.com","age":36}',
    ],
    [
      'Post "deploy finished" to #releases on Slack',
      'post_slack_message {"channel":"#releases","message":"deploy finished"}',
    ],
    ["Run `ls -la` in the shell", 'run_command {"command":"ls -la"}'],
    [
      "Add 2 apples and 3 bananas to my cart",
      'add_to_cart {"items":[{"product":"apples","quantity":2},{"product":"bananas","quantity":3}]}',
    ],
    ["What's my BMI? I weigh 70kg and am 1.75 m tall", 'calculate_bmi {"weight_kg":70,"height_m":1.75}'],
    [
      "Monthly payment on a $250k loan over 30 years at 6.5%",
      'loan_payment {"principal":250000,"rate":6.5,"years":30}',
    ],
    [
      "Draw a picture of a cat wearing a top hat, 1024x1024",
      'generate_image {"prompt":"cat wearing a top hat","size":"1024x1024"}',
    ],
    ["Roll three dice with twenty sides", 'roll_dice {"count":3,"sides":20}'],
  ])("%s", (message, ...calls) => {
    expect(callsFor(message)).toEqual(calls);
  });

  test.each(["Hello!", "Thanks, that's great", "Write a poem about autumn", "Tell me a joke"])(
    "declines: %s",
    (message) => {
      const { calls, text } = ask(message);
      expect(calls).toEqual([]);
      expect(text).toMatch(/^I am a simulation, not a language model.*`get_weather`, `get_time`.* and 24 more/);
    },
  );
});

describe("with tools of other shapes", () => {
  const calculator = tool("calculator", "Basic arithmetic", {
    operation: { enum: ["add", "subtract", "multiply", "divide"] },
    a: number,
    b: number,
  });
  const account = { enum: ["checking", "savings"] };

  test.each([
    ["What is 12 * 7?", calculator, '{"operation":"multiply","a":12,"b":7}'],
    ["add 2 and 3", calculator, '{"operation":"add","a":2,"b":3}'],
    [
      "Who won the 2018 World Cup?",
      tool("web_search", "", { query: text() }),
      '{"query":"Who won the 2018 World Cup"}',
    ],
    [
      "Play Bohemian Rhapsody by Queen",
      tool("playSong", "", { song: text(), "artist?": text() }),
      '{"song":"Bohemian Rhapsody","artist":"Queen"}',
    ],
    [
      "Area of a rectangle with width 5 and height 10",
      tool("geometry.rectangle_area", "", { height: number, width: number }),
      '{"height":10,"width":5}',
    ],
    [
      "Book a table for 4 tomorrow at 7:30pm",
      tool("book_table", "", { party_size: integer, date: text(), time: text() }),
      '{"party_size":4,"date":"tomorrow","time":"19:30"}',
    ],
    [
      "Text +44 7700 900123 that I'm running late",
      tool("send_sms", "", { phone: text(), message: text() }),
      `{"phone":"+44 7700 900123","message":"I'm running late"}`,
    ],
    [
      "Transfer $50 from checking to savings",
      tool("transfer", "", { to: account, from: account, amount: number }),
      '{"to":"savings","from":"checking","amount":50}',
    ],
    [
      "Average of 3, 5 and two hundred and ten",
      tool("mean", "", { values: { type: "array", items: number } }),
      '{"values":[3,5,210]}',
    ],
    [
      "weather in Paris, France for 3 days",
      tool("weather", "", { city: text(), "country?": text(), "days?": integer }),
      '{"city":"Paris","country":"France","days":3}',
    ],
    [
      "Quel temps fait-il à Zürich?",
      tool("obtenir_temps", "Donne le temps qu'il fait", { ville: text() }),
      '{"ville":"Zürich"}',
    ],
    ["What's my balance?", tool("get_balance", "", {}), "{}"],
  ])("%s", (message, only, values) => {
    expect(callsFor(message, { tools: [only] })).toEqual([`${only.name} ${values}`]);
  });

  test("naming a thing does not ask for its deletion", () => {
    expect(
      callsFor("Where is order 7?", { tools: [tool("cancel_order", "Cancel an order.", { id: integer })] }),
    ).toEqual([]);
  });

  test("finds one tool among three thousand", () => {
    const others = Array.from({ length: 3000 }, (_, n) =>
      tool(`get_report_${n}`, "Get a report for a city.", { city: text() }),
    );
    expect(callsFor("Get the weather for Oslo", { tools: [...others, ...TOOLS] })).toEqual([
      'get_weather {"city":"Oslo"}',
    ]);
  });

  test("passes on a long paste whole", () => {
    const paste = "The weather in Paris was mild, and Bob ordered 2 pizzas. ".repeat(2000).trim();
    const [{ name, argumentsText }] = ask(`Translate this into French: ${paste}`).calls;
    expect([name, JSON.parse(argumentsText)]).toEqual(["translate", { text: paste, target_language: "French" }]);
  });

  test("counts days from a date in the system prompt", () => {
    const [flight] = callsFor("Flights from Oslo to Rome tomorrow", { system: "Today is 28 February 2028." });
    expect(flight).toContain('"date":"2028-02-29"');
  });
});

describe("later in a conversation", () => {
  const earlier = [
    user("Weather in Paris, in celsius"),
    call("1", "get_weather", { city: "Paris", unit: "celsius" }),
    result("1", { temperature: 18 }),
    { kind: "assistant", text: "It is 18." },
  ];

  test.each([
    ["And in Rome?", 'get_weather {"city":"Rome","unit":"celsius"}'],
    ["And in fahrenheit?", 'get_weather {"city":"Paris","unit":"fahrenheit"}'],
    ["Berlin?", 'get_weather {"city":"Berlin","unit":"celsius"}'],
    [
      "What about tokyo and oslo?",
      'get_weather {"city":"tokyo","unit":"celsius"}',
      'get_weather {"city":"oslo","unit":"celsius"}',
    ],
    ["Is it raining there?", 'get_weather {"city":"Paris"}'],
    ["And what time is it in Lima?", 'get_time {"location":"Lima"}'],
    ["Thanks!"],
    ["Now write me a poem about love"],
  ])("%s", (message, ...calls) => {
    expect(callsFor([...earlier, user(message)])).toEqual(calls);
  });

  test("takes a missing value from an earlier result", () => {
    const history = [
      user("My last order?"),
      call("1", "get_order", {}),
      result("1", { order_id: "A-7" }),
      user("Cancel the order"),
    ];
    expect(callsFor(history)).toEqual(['cancel_order {"order_id":"A-7"}']);
  });
});

describe("settings", () => {
  test("tool choice none forbids a call", () => {
    expect(ask("Weather in Oslo", { toolChoice: { mode: "none" } })).toMatchObject({
      calls: [],
      text: expect.stringContaining("cannot call"),
    });
  });

  test("tool choice required forces one, even after results", () => {
    const toolChoice = { mode: "required" };
    expect(ask("Hello", { toolChoice })).toMatchObject({
      calls: [{ name: "get_weather" }],
      reasoning: expect.stringContaining("required"),
    });
    const history = [user("Weather in Oslo"), call("1", "get_weather", {}), result("1", 3)];
    expect(callsFor(history, { toolChoice })).toEqual(['get_weather {"city":"Oslo"}']);
  });

  test("a named tool is called though another fits better", () => {
    expect(callsFor("What's the weather in Oslo?", { toolChoice: { mode: "required", names: ["get_time"] } })).toEqual([
      'get_time {"location":"Oslo"}',
    ]);
  });

  test("with parallel calls off, calls come one a turn and the answer covers them all", () => {
    const settings = { parallelCalls: false };
    const history = [user("Weather in Oslo and Rome")];
    for (const [city, temperature] of [
      ["Oslo", 3],
      ["Rome", 14],
    ]) {
      expect(callsFor(history, settings)).toEqual([`get_weather {"city":"${city}"}`]);
      history.push(call(city, "get_weather", { city }), result(city, { temperature }));
    }
    expect(ask(history, settings).text).toBe("For Oslo, the temperature is 3.\n\nFor Rome, the temperature is 14.");
  });

  test("the reasoning names the cue and owns up to a placeholder", () => {
    expect(ask("What's the weather in celsius?").reasoning).toMatch(
      /`get_weather` is the best match for “weather”.* gives `unit`.* no full value for `city`/,
    );
  });
});
