"""Why a store cannot be used."""


class StoreError(Exception):
    pass


class Damaged(StoreError):
    pass


class TooNew(StoreError):
    pass


class Unavailable(StoreError):
    """The disk is at fault, and may recover."""


class InUse(StoreError):
    pass
