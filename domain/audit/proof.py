"""Works out what an audit proves to its reader, and what still rests on someone's word."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from domain.audit.player_signatures import SignatureCheck
from domain.audit.report import DealBasis, DealProof, Intervention, SeatBasis, SeatProof, SentJoin
from domain.receipts import Receipt
from domain.table.entries import AnyEntry, Joined, Moved, Started
from domain.table.signing import Signable


@dataclass(frozen=True)
class Evidence:
    """A log whose checks have run, and what its reader brought."""

    entries: Sequence[AnyEntry]
    signatures: SignatureCheck
    receipts: Sequence[Receipt]
    """Those that match the log."""
    mine: Collection[str]
    sound: bool
    """Whether every check holds, apart from what `mine` adds to `signatures`."""
    chained: bool
    """Whether the hashes hold. A signature or a receipt covers the earlier entries only through them."""

    def deal(self, joins: Sequence[SentJoin]) -> tuple[int | None, DealProof]:
        """Returns the seat that witnessed the deal, and what that proves to the reader."""
        stored = [entry for entry in self.entries if isinstance(entry, Joined)]
        missing = tuple(sent for sent in joins if not any(_is_stored_as(sent, entry) for entry in stored))
        started = next((entry for entry in self.entries if isinstance(entry, Started)), None)
        if started is None:
            return None, DealProof("no_deal", False, None, missing)
        last = stored[-1] if stored else None
        # A seat that was given to a bot after the last join is a choice made once that seed was known.
        if last is None or last.n != started.n - 1 or not last.seed or not self.chained:
            return None, DealProof("server", False, None, missing)
        signer = self.signatures.signers.get(last.n) if last.signed and last.signed.seen == last.n - 1 else None
        by_receipts = self._witnessed_by_receipts(last, joins)
        if not (signer or by_receipts):
            return None, DealProof("server", False, None, missing)
        if last.seed in [entry.seed for entry in stored[:-1]] + [sent.seed for sent in missing]:
            return last.seat, DealProof("seed_known", False, last.seed, missing)
        if signer in self.mine or by_receipts:
            basis: DealBasis = "your_signature" if signer in self.mine else "your_receipts"
            return last.seat, DealProof(basis, self.sound, last.seed, missing)
        return last.seat, DealProof("witness", False, last.seed, missing)

    def _witnessed_by_receipts(self, join: Joined, joins: Sequence[SentJoin]) -> bool:
        """Whether the reader holds the answer to this join, and a view of the entry just before it.

        Only the reader knows that they had that view before they joined. It does not count if their evidence says that
        they acted on another, or if they sign and the join has lost its signature.
        """
        seen = {sent.seen for sent in joins if _is_stored_as(sent, join)} | {join.signed.seen if join.signed else None}
        if seen - {None, join.n - 1} or (self.mine and self.signatures.signers.get(join.n) not in self.mine):
            return False
        held = {(receipt.n, receipt.join is not None) for receipt in self.receipts}
        return held >= {(join.n - 1, False), (join.n, True)}

    def seats(
        self, not_mine: Mapping[int, tuple[int, ...]], interventions: Sequence[Intervention]
    ) -> tuple[SeatProof, ...]:
        """Returns what each seat's moves rest on. `not_mine` has, for the reader's seats, what they did not sign."""
        counts = Counter((done.kind, seat) for done in interventions for seat in done.seats)
        receipted = {receipt.n for receipt in self.receipts if receipt.move or receipt.join}
        proofs = []
        for seat, deeds in enumerate(self.signatures.deeds):
            basis = self._basis(deeds, not_mine.get(seat), receipted)
            moves = [deed.n for deed in deeds if isinstance(deed, Moved)]
            proofs.append(
                SeatProof(
                    seat=seat,
                    basis=basis,
                    proven=self.sound and basis in ("your_signatures", "your_receipts"),
                    yours=seat in not_mine or any(deed.n in receipted for deed in deeds),
                    moves=len(moves),
                    signed_moves=sum(n in self.signatures.signers for n in moves),
                    planned=sum(isinstance(deed, Moved) and deed.by == "plan" for deed in deeds),
                    not_mine=not_mine.get(seat, ()),
                    timeouts=counts["timeout", seat],
                    stand_ins=counts["stand_in", seat],
                    forfeited=bool(counts["forfeit", seat]),
                )
            )
        return tuple(proofs)

    def _basis(self, deeds: Sequence[Signable], not_mine: Sequence[int] | None, receipted: set[int]) -> SeatBasis:
        if not deeds:
            return "no_player"
        if not_mine is not None and not not_mine:
            return "your_signatures"
        played = [deed for deed in deeds if not isinstance(deed, Joined)] or deeds
        if all(deed.n in receipted for deed in played):
            return "your_receipts"
        keys = {self.signatures.signers.get(deed.n) for deed in deeds}
        if None in keys:
            return "server" if len(keys) == 1 else "partly_signed"
        return "one_key" if len(keys) == 1 else "several_keys"


def _is_stored_as(sent: SentJoin, entry: Joined) -> bool:
    signature = entry.signed.signature if entry.signed else None
    return sent.seat in (None, entry.seat) and sent.seed == entry.seed and sent.signature in (None, signature)
