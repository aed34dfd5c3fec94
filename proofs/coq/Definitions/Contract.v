(** The spec's contracts. [f'requires] is generated from the precondition written above [f]. *)

(** If the precondition holds, the call does not panic. *)
Notation guards requires call := (requires = Some true -> call <> None) (only parsing).
