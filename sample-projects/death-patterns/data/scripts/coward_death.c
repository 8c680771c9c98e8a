// Surrender: it lives, and can no longer be hit.
void main()
{
    void self = getlocalvar("self");
    changeentityproperty(self, "health", 1);
    changeentityproperty(self, "type", openborconstant("TYPE_NONE"));
}
