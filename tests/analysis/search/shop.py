"""A small workspace to search in."""

from codex.analysis.search import search


def write_shop(sandbox):
    sandbox.write(
        "plans/0001-checkout/plan.md",
        """\
        ---
        aliases: [Till]
        ---
        # Checkout
        Take payments from customers.

        ### #1: Card payments
        Charge credit cards through the gateway.

        ### #2: What depends on the weather
        Delivery estimates in a storm.
        """,
    )
    agents = {
        "000-ledger": ("Ledger schema", "", "src/db/ledger.ts", "Tables for balances."),
        "001-headers": ("Header parsing", "000", "src/parseHttpHeader.ts", "Reads app.config.ts."),
        "002-receipts": ("Receipts", "001", "src/mail.ts", "Mail them, with caching."),
        "003-pictures": ("Thumbnails", "", "src/c++/a (1).ts", "Shrink uploaded photographs."),
    }
    for file, (title, depends, path, text) in agents.items():
        front = f"depends_on: [{depends}]\nfiles: ['{path}']\ntags: [shop, it]"
        content = f"---\n{front}\n---\n# {title}\n\n{text}\n"
        sandbox.write(f"plans/0001-checkout/agents/{file}.agent.md", content)
    return sandbox


def ids(sandbox, text, **options):
    return [found.id for found in search(sandbox.session, text, **options).data.results]
