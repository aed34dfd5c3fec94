(** Finds what the statements of theorems depend on, for check-coverage.sh. *)

From Ltac2 Require Import Ltac2.
Import Constr.Unsafe.

(** The definition of a constant, or nothing for a proof that ends in [Qed]. Both ways to unfold
    refuse such a proof, but only the tactic's failure can be caught. *)
Ltac2 body (name : Std.reference) (constant : constr) : constr list :=
  Control.once (fun () => Control.plus
    (fun () => unfold $name; [Std.eval_unfold [(name, Std.AllOccurrences)] constant])
    (fun _ => [])).

(** A part that is left out here can make the check fail, but never pass. *)
Ltac2 parts (term : constr) : constr list :=
  match kind term with
  | Cast inner _ _ => [inner]
  | Prod x rest => [Constr.Binder.type x; rest]
  | Lambda x rest => [Constr.Binder.type x; rest]
  | LetIn _ value rest => [value; rest]
  | App head arguments => head :: Array.to_list arguments
  | Case _ _ _ subject branches => subject :: Array.to_list branches
  | Fix _ _ _ bodies => Array.to_list bodies
  | _ => []
  end.

Ltac2 rec dotted (path : ident list) : message :=
  match path with
  | [] => Message.of_string ""
  | part :: rest =>
      Message.concat (Message.of_string ".") (Message.concat (Message.of_ident part) (dotted rest))
  end.

(** Whether [constant] is new, and then notes it. One list for all would make the check slow. *)
Ltac2 is_new (seen : constr list array) (path : ident list) (constant : constr) : bool :=
  let bucket := Int.mod (String.length (Ident.to_string (List.last path))) (Array.length seen) in
  let others := Array.get seen bucket in
  if List.exist (Constr.equal constant) others then false
  else (Array.set seen bucket (constant :: others); true).

(** Prints the full name of each constant of ours that the statements of these theorems reach. *)
Ltac2 print_reached (theorems : constr list) :=
  let seen := Array.make 32 [] in
  let rec visit term :=
    match kind term with
    | Constant constant _ =>
        let name := Std.ConstRef constant in
        let path := Env.path name in
        let ours := Ident.equal (List.hd path) @VerifiedOT in
        if (if ours then is_new seen path term else false)
        then (Message.print (dotted path); List.iter visit (body name term))
        else ()
    | _ => List.iter visit (parts term)
    end in
  List.iter (fun theorem => visit (Constr.type theorem)) theorems.
