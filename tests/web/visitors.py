"""Clients of the API, each with cookies of its own."""

import time


class Visitor:
    def __init__(self, client, table, name=None):
        self.client, self.table, self.cookies = client, table, []
        if name:
            self.sit(name).raise_for_status()

    @property
    def own(self):
        return {"Cookie": "; ".join(self.cookies)}

    def get(self, path=""):
        return self.client.get(f"/api/tables/{self.table}/{path}".rstrip("/"), headers=self.own)

    def post(self, path, **body):
        return self.client.post(f"/api/tables/{self.table}/{path}", json=body, headers=self.own)

    def sit(self, name, **more):
        answer = self.post("seats", name=name, contribution=f"of {name}", **more)
        self.cookies += [f"{key}={value}" for key, value in answer.cookies.items()]
        return answer

    def look(self):
        return self.get().raise_for_status().json()

    def move(self, move, revision):
        return self.post("moves", move=move, revision=revision)


def new_table(client, game, seats=2, **options):
    wish = {"game": game, "seats": seats, "options": options}
    return client.post("/api/tables", json=wish).raise_for_status().json()["id"]


def seated(client, game, *names, **options):
    table = new_table(client, game, len(names), **options)
    return [Visitor(client, table, name) for name in names]


def play_out(*visitors):
    """Play the first move listed that ends the turn soonest, and return all that was answered."""
    answers = []
    while not (answers and answers[-1]["game"]["over"]):
        for visitor in visitors:
            answers.append(table := visitor.look())
            game = table["game"]
            if table["you"] in game["to_move"]:
                move = next((m for m in game["moves"] if m[0] == "s"), game["moves"][0])
                answers.append(visitor.move(move, game["revision"]).raise_for_status().json())
    return answers


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
