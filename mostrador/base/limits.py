"""The limits on what a user can bring or share. Past one, the answer is a quick refusal that names it."""

MB = 1_000_000

MESSAGES = 20_000
ITEMS = 20_000  # In any other list of a scenario, such as its chats, documents, memories or logged requests.
BILLED_CALLS = 200_000  # Of a log, beside its requests.
TEXT_BYTES = 20 * MB
UPLOAD_BYTES = 200 * MB
INFLATED_ZIP_BYTES = 500 * MB
CONVERSATIONS = 50_000  # In one file. Each takes time and memory to list, however small it is.
JSON_DEPTH = 200

LINK_WARNING_CHARS = 2_000
LINK_CHARS = 8_000
LINK_PAYLOAD_BYTES = 2 * MB

MIN_WINDOW = 16
MAX_WINDOW = 10_000_000
DOLLARS = 1_000_000
FACTS = 50
