"""Numbers in words."""


def counted(number: int, noun: str, *, one: str = "1") -> str:
    return f"{one} {noun}" if number == 1 else f"{number:,} {noun}s"


def clock_time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
